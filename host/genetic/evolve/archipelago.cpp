#include "host/genetic/evolve/archipelago.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace nqueens::genetic {

Archipelago::Archipelago(std::unique_ptr<Populations> populations, std::size_t rings,
                         const RingSettings& settings)
    : populations_(std::move(populations)),
      settings_(settings),
      active_(rings * settings.islands),
      histories_(active_.size()) {
  std::iota(active_.begin(), active_.end(), 0);
}

void Archipelago::keep_active(std::vector<Index> islands) {
  active_ = std::move(islands);
  populations_->keep_active(active_);
}

bool Archipelago::is_stagnant(Index island, Index generation) const {
  return settings_.restart_after > 0 &&
         generation - histories_[island].improved_in > settings_.restart_after;
}

std::uint64_t Archipelago::planned_evaluations(Index generation, std::size_t ring) const {
  const auto restarts =
      std::ranges::count_if(active().subspan(ring * settings_.islands, settings_.islands),
                            [&](Index island) { return is_stagnant(island, generation); });
  return (settings_.islands * settings_.offspring) + (restarts * settings_.population);
}

std::vector<Effort> Archipelago::breed(Index generation, const std::stop_token& stop) {
  std::vector<Index> stagnant;
  std::ranges::copy_if(active_, std::back_inserter(stagnant),
                       [&](Index island) { return is_stagnant(island, generation); });
  if (!stagnant.empty()) {
    populations_->keep_active(stagnant);
    populations_->populate(generation, stop);
    populations_->keep_active(active_);
  }
  populations_->breed(generation, stop);
  if (settings_.rejects_clones && !stop.stop_requested()) populations_->reject_clones(stop);
  if (stop.stop_requested()) return {};
  const std::vector<std::uint64_t> trials = populations_->trials();
  std::vector<Effort> efforts(active_.size() / settings_.islands);
  for (std::size_t ring = 0; ring < efforts.size(); ++ring) {
    const auto own = std::span(trials).subspan(ring * settings_.islands, settings_.islands);
    efforts[ring] = {planned_evaluations(generation, ring), std::reduce(own.begin(), own.end())};
  }
  return efforts;
}

void Archipelago::survive(Index generation, const std::stop_token& stop) {
  populations_->survive(generation, stop);
  for (const Index island : active_) {
    if (is_stagnant(island, generation)) histories_[island] = {.restarted_in = generation};
  }
}

const std::vector<PopulationStats>& Archipelago::observe(Index generation) {
  stats_ = populations_->statistics();
  for (std::size_t i = 0; i < active_.size(); ++i) {
    IslandHistory& history = histories_[active_[i]];
    if (stats_[i].best < history.best) history = {stats_[i].best, generation, history.restarted_in};
  }
  return stats_;
}

void Archipelago::migrate(Index generation) {
  const std::size_t ring_size = settings_.islands;
  if (ring_size == 1 || generation == 0 || generation % settings_.migration_interval != 0) return;
  std::vector<Member> best(active_.size());
  for (std::size_t i = 0; i < best.size(); ++i) best[i] = {active_[i], stats_[i].best_index};
  const std::vector<Index> emigrants = populations_->read(best);
  const std::size_t n = emigrants.size() / best.size();
  std::vector<Member> replaced;
  std::vector<Index> genes;
  std::vector<Conflicts> conflicts;
  for (std::size_t to = 0; to < active_.size(); ++to) {
    // A stagnant neighbour's board would take over a fresh island at once.
    const std::uint64_t restarted_in = histories_[active_[to]].restarted_in;
    if (restarted_in > 0 && generation - restarted_in <= settings_.restart_after) continue;
    const std::size_t from = to % ring_size == 0 ? to + ring_size - 1 : to - 1;
    replaced.push_back({active_[to], stats_[to].worst_index});
    std::ranges::copy(std::span(emigrants).subspan(from * n, n), std::back_inserter(genes));
    conflicts.push_back(stats_[from].best);
  }
  if (!replaced.empty()) populations_->write(replaced, genes, conflicts);
}

}  // namespace nqueens::genetic
