#include "host/genetic/evolve/island_model.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "host/board/conflicts.hpp"
#include "host/genetic/evolve/genomes.hpp"
#include "host/genetic/evolve/settings.hpp"

namespace nqueens::genetic {

IslandModel::IslandModel(const RunPlan& plan, const DeviceSelection& devices)
    : plan_(&plan),
      backend_(devices.backend()),
      islands_(devices.make_populations(plan.rules()), 1, plan.ring()) {}

std::optional<Generation> IslandModel::start(const std::stop_token& stop) {
  islands_.populations().populate(0, stop);
  if (!plan_->options.start.empty() && !stop.stop_requested()) {
    deal_start();
    state_.start_checksum = plan_->start_checksum();
    islands_.populations().rescore(1, stop);
  }
  return end_generation(0, {plan_->individuals()}, stop);
}

/// Board k goes to island k modulo the number of islands.
void IslandModel::deal_start() {
  const EvolveOptions& options = plan_->options;
  const auto n = static_cast<std::size_t>(plan_->n());
  const std::size_t count = options.start.size() / n;
  std::vector<std::byte> genomes;
  for (std::size_t island = 0; island < std::min(count, options.islands); ++island) {
    const BoardArray own(&options.start[island * n],
                         (count - island + options.islands - 1) / options.islands, n,
                         static_cast<std::ptrdiff_t>(options.islands * n), 1);
    for_each_piece(own.boards, genome_layout(n), [&](std::size_t first, std::size_t bytes) {
      genomes.resize(bytes);
      pack_genomes(own, first, genomes);
      islands_.populations().write_genomes((island * options.scale.population) + first, genomes);
      return true;
    });
  }
}

bool IslandModel::fits_budget(const Effort& more) const {
  const EvolveResult& so_far = state_.result;
  return is_within_budget(plan_->options.scale, plan_->n(), so_far.evaluations + more.evaluations,
                          so_far.trials + more.trials);
}

std::optional<Generation> IslandModel::advance(const std::stop_token& stop,
                                               bool must_be_resumable) {
  const auto number = static_cast<Index>(state_.result.generation + 1);
  if (!fits_budget({islands_.planned_evaluations(number, 0)})) return std::nullopt;
  const std::vector<Effort> efforts = islands_.breed(number, stop);
  if (efforts.empty() || !fits_budget(efforts.front())) return std::nullopt;
  // Breeding can be repeated. A stop from here on would leave the populations half changed.
  const std::stop_token late_stop = must_be_resumable ? std::stop_token() : stop;
  islands_.survive(number, late_stop);
  return end_generation(number, efforts.front(), late_stop);
}

/// After a stop the generation may be half made, so the result stays as it was.
std::optional<Generation> IslandModel::end_generation(Index number, const Effort& effort,
                                                      const std::stop_token& stop) {
  if (stop.stop_requested()) return std::nullopt;
  const std::vector<PopulationStats>& stats = islands_.observe(number);
  Variety variety;
  if (plan_->options.on_generation) {
    std::vector<Member> best(stats.size());
    for (const Index island : islands_.active()) best[island] = {island, stats[island].best_index};
    variety = islands_.populations().variety(best, stop);
    if (stop.stop_requested()) return std::nullopt;
  }
  EvolveResult& result = state_.result;
  result.generation = number;
  result.evaluations += effort.evaluations;
  result.trials += effort.trials;
  Generation generation = summarise(stats);
  if (plan_->options.on_generation) {
    generation.diversity = static_cast<double>(variety.differences) /
                           (static_cast<double>(plan_->individuals()) * plan_->n());
    generation.entropy = EntropySample{static_cast<Index>(plan_->options.scale.population)}.entropy(
        variety.repeats, stats.size() * plan_->n());
    generation.distinct_boards = variety.boards;
  }
  if (generation.best_conflicts == 0 && plan_->options.solutions && !is_solved())
    collect_solutions(stats);
  islands_.migrate(number);
  return generation;
}

/// It also updates the result's best board and mean fitness.
Generation IslandModel::summarise(const std::vector<PopulationStats>& stats) {
  EvolveResult& result = state_.result;
  const auto best_island = std::ranges::min_element(stats, {}, &PopulationStats::best);
  if (result.best.empty() || best_island->best < result.best_conflicts) {
    const Member id{static_cast<Index>(best_island - stats.begin()), best_island->best_index};
    result.best = islands_.populations().read({&id, 1});
    result.best_conflicts = best_island->best;
  }
  double fitness = 0;
  for (const PopulationStats& island : stats) fitness += island.total_fitness();
  result.mean_fitness = fitness / static_cast<double>(plan_->individuals());
  return {.number = result.generation,
          .best_conflicts = best_island->best,
          .worst_conflicts = std::ranges::max(stats, {}, &PopulationStats::worst).worst,
          .mean_fitness = result.mean_fitness};
}

/// Copies of a solution would soon fill its island. So each is replaced by the island's worst
/// board, and the search goes on among its neighbours.
void IslandModel::collect_solutions(const std::vector<PopulationStats>& stats) {
  constexpr std::size_t kGenesAtOnce = 1 << 20;
  Populations& populations = islands_.populations();
  const auto n = static_cast<std::size_t>(plan_->n());
  const std::vector<Member> all = populations.solutions();
  const std::size_t at_once = 1 + (kGenesAtOnce / n);
  for (std::size_t first = 0; first < all.size(); first += at_once) {
    const auto found = std::span(all).subspan(first, std::min(at_once, all.size() - first));
    const std::vector<Index> boards = populations.read(found);
    std::vector<Member> worst;
    std::vector<Conflicts> conflicts;
    for (const Member& id : found) {
      const auto board = std::span(boards).subspan(worst.size() * n, n);
      worst.push_back({id.island, stats[id.island].worst_index});
      conflicts.push_back(stats[id.island].worst);
      if (!state_.solutions.add(board)) continue;
      require_conflicts(board, 0, plan_->board);
      state_.last_solution_in = islands_.histories()[id.island].improved_in =
          state_.result.generation;
      if (is_solved()) break;
    }
    if (is_solved()) break;
    populations.write(found, populations.read(worst), conflicts);
  }
  islands_.observe(static_cast<Index>(state_.result.generation));
}

void IslandModel::rescore() {
  islands_.populations().rescore(1, {});
  summarise(islands_.populations().statistics());
}

void IslandModel::steer() {
  islands_.populations().steer(plan_->layout(), plan_->rules());
  islands_.settings() = plan_->ring();
}

bool IslandModel::is_solved() const {
  if (const auto wanted = plan_->options.solutions) return state_.solutions.size() >= *wanted;
  return !state_.result.best.empty() && state_.result.best_conflicts == 0;
}

EvolveResult IslandModel::result(EvolveOutcome unless_solved) const {
  EvolveResult result = state_.result;
  require_conflicts(result.best, result.best_conflicts, plan_->board);
  result.outcome = is_solved() ? EvolveOutcome::solved : unless_solved;
  result.backend = backend_;
  return result;
}

}  // namespace nqueens::genetic
