#include "host/genetic/evolve/run_plan.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "host/board/rules.hpp"
#include "host/genetic/evolve/genomes.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/support/checksum.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::genetic {
namespace {

/// Nearly every run of the default operators is solved within this many generations for each queen.
/// Most take under 5, but a few must drift for hundreds across a plateau of one conflict.
constexpr std::uint64_t kGenerationsPerQueen = 1000;
constexpr std::uint64_t kPatiencePerQueen = 2;
constexpr std::uint64_t kMinPatience = 16;

void validate_start(const Board& board, const EvolveOptions& options) {
  const auto n = static_cast<std::size_t>(board.rows);
  const std::size_t count = options.start.size() / n;
  if (options.start.size() % n != 0) {
    throw InputError(fmt::format("the start must be boards of N={}, but has {} columns in all", n,
                                 options.start.size()));
  }
  if ((count + options.islands - 1) / options.islands > options.scale.population) {
    throw InputError(fmt::format("the start has {} boards, but the population has room for only {}",
                                 count, options.islands * options.scale.population));
  }
  require_in_range("at this N, the boards of the start", count, 0, kMaxListedGenes / n);
  require_valid_boards({options.start.data(), count, n}, board.fixed, "the start's board");
}

}  // namespace

void validate_run(const Board& board, const EvolveOptions& options) {
  require_queens(board, "evolve");
  validate(board.rows, options.scale, options.operators);
  validate_ring(options.scale, options.islands, options.migration_interval,
                options.restart_after.value_or(0));
  if (!is_full_square(board) || (!is_empty(board) && board.rows > kMaxSearchSide)) {
    throw InputError(fmt::format(
        "evolve takes N queens on an N x N board, up to N={} if it is not empty; not {}. Try solve",
        kMaxSearchSide, describe(board)));
  }
  require_in_range("at this N, solutions", options.solutions.value_or(1), 1,
                   kMaxListedGenes / board.rows);
  validate_time_limit(options.time_limit_seconds);
  nqueens::validate(options.resources);
  if (const double seconds = options.checkpoint_interval_seconds;
      std::isnan(seconds) || seconds < 0)
    throw InputError(fmt::format("the checkpoint interval must be 0 or more, not {}", seconds));
}

RunPlan::RunPlan(const Board& given, EvolveOptions chosen) : options(std::move(chosen)) {
  validate_run(given, options);
  board = checked(given);
  validate_start(board, options);
  constraints = constraint_words(board);
  if (options.operators.cuts != 1 && options.operators.crossover != Crossover::multi)
    options.control.note("cuts have no effect unless the crossover is multi");
}

std::uint64_t RunPlan::generation_limit(std::uint64_t last_solution_in) const {
  return genetic::generation_limit(
      options.scale,
      options.keep_going ? kFixedGenerations : last_solution_in + (kGenerationsPerQueen * n()));
}

std::uint32_t RunPlan::start_checksum() const {
  return checksum(0, bytes_of(std::span(options.start)));
}

bool RunPlan::explores() const { return !is_empty(board) || options.solutions > 1U; }

RingSettings RunPlan::ring() const {
  const Operators& operators = options.operators;
  const std::uint64_t patience =
      std::max(kMinPatience, kPatiencePerQueen * (n() - board.fixed.size()));
  return {.islands = options.islands,
          .population = options.scale.population,
          .offspring = with_offspring(options.scale, options.operators).offspring.value_or(0),
          .migration_interval = options.migration_interval,
          .restart_after = options.restart_after.value_or(explores() ? patience : 0),
          .rejects_clones = !keeps_clones() && operators.elitism && !operators.elites};
}

Layout RunPlan::layout() const {
  Layout made = make_layout(n(), with_offspring(options.scale, options.operators));
  made.constraints = constraints_of(board, constraints);
  return made;
}

std::vector<Rules> RunPlan::rules() const {
  std::vector<Rules> all;
  all.reserve(options.islands);
  for (Index island = 0; island < options.islands; ++island)
    all.push_back(make_rules(options.operators, options.seed, island));
  return all;
}

DeviceSelection RunPlan::select_devices() const {
  Scale scale = options.scale;
  scale.generations = generation_limit(0);
  return {{.n = n(),
           .scale = scale,
           .elites = options.operators.elites.value_or(0),
           .fitness = options.fitness,
           .islands = options.islands,
           .islands_at_once = options.islands,
           .ends_when_solved = !options.keep_going && !explores(),
           .compares_boards = options.on_generation || ring().rejects_clones,
           .constraints = constraints_of(board, constraints)},
          options.resources,
          options.control};
}

}  // namespace nqueens::genetic
