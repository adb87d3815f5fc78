// Whole runs of the genetic algorithm on the CPU, through the public API.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <set>

#include "host/board/conflicts.hpp"
#include "host/engines/reference/search.hpp"
#include "host/support/simd.hpp"
#include "host_device/genetic/operators.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/runs.hpp"

namespace nqueens {
namespace {

using testing::history;
using testing::throws_saying;

EvolveOptions short_run(std::uint64_t population = 40) {
  return {.scale = {.population = population, .generations = 6},
          .keep_going = true,
          .resources = {Backend::cpu}};
}

std::vector<Generation> generations_of(int n, EvolveOptions options) {
  std::vector<Generation> seen;
  options.on_generation = [&](const Generation& generation) { seen.push_back(generation); };
  static_cast<void>(evolve(n, options));
  return seen;
}

void expect_solution(const EvolveResult& result, int n) {
  ASSERT_EQ(result.outcome, EvolveOutcome::solved);
  ASSERT_EQ(std::ssize(result.best), n);
  reference::Queens board(n, reference::kEmpty);
  for (int row = 0; row < n; ++row) {
    const auto column = static_cast<int>(result.best[row]);
    ASSERT_TRUE(column < n && reference::is_safe(board, row, column));
    board[row] = column;
  }
}

TEST(Evolve, SolvesBoards) {
  for (const int n : {1, 4, 5, 8, 32, 100}) expect_solution(evolve(n), n);
  for (const Operators& operators : testing::every_operator())
    expect_solution(evolve(9, {.operators = operators}), 9);
  expect_solution(evolve(16, {.scale = {.offspring = 2, .generations = 100'000}}), 16);
  for (const int n : {256, 257, 3000}) {
    expect_solution(evolve(n, {.scale = {.population = 6, .local_search = 100'000}}), n);
  }
}

TEST(Evolve, TellsImpossibleFromGivingUp) {
  EXPECT_EQ(evolve(2).outcome, EvolveOutcome::impossible);
  EXPECT_EQ(evolve(3).outcome, EvolveOutcome::impossible);
  const EvolveResult result =
      evolve(200, {.scale = {.offspring = 7, .generations = 3}, .islands = 2});
  EXPECT_EQ(result.outcome, EvolveOutcome::generations);
  EXPECT_EQ(result.generation, 3U);
  EXPECT_EQ(result.evaluations, 2U * (100 + 21));
}

TEST(Evolve, IsTheSameOnAnyThreadsWithEitherFitness) {
  std::uint64_t islands = 0;
  for (const Operators& operators : testing::every_operator()) {
    EvolveOptions options = short_run(3001);
    options.operators = operators;
    options.islands = 1 + (islands++ % 5);
    options.migration_interval = 2;
    options.resources.threads = 1;
    options.fitness = FitnessMethod::pairs;
    const std::string expected = history(33, options);
    options.resources.threads = 3;
    options.fitness = FitnessMethod::tally;
    EXPECT_EQ(history(33, options), expected);
  }
  // Only long loops are divided. Threads share a lone island, but take their own out of five.
  for (const std::uint64_t large_islands : {1, 5}) {
    EvolveOptions large = short_run(300'000 / large_islands);
    large.islands = large_islands;
    large.scale.generations = 2;
    large.resources.threads = 1;
    const std::string expected = history(10, large);
    large.resources.threads = 4;
    EXPECT_EQ(history(10, large), expected);
  }
}

TEST(Evolve, IsTheSameOnEverySimdTargetAndInGroupsOfAnySize) {
  for (const int n : {1, 2, 15, 16, 17, 33, 64, 65, 112, 113}) {
    for (const std::uint64_t offspring : {15, 16, 67, 150}) {
      EvolveOptions options = short_run(99);
      options.scale.offspring = offspring;
      options.operators.crossover_probability = 0.9;
      for (const Crossover crossover : genetic::all_operators<Crossover>()) {
        options.operators.crossover = crossover;
        if (crossover == Crossover::multi && n == 1) continue;  // It has nowhere to cut.
        std::set<std::string> runs;
        for (const SimdTarget& target : runnable_simd_targets()) {
          const ForcedSimdTarget forced(target);
          runs.insert(history(n, options));
        }
        EXPECT_EQ(runs.size(), 1U) << n << ' ' << offspring << ' ' << to_string(crossover);
      }
    }
  }
}

TEST(Evolve, ElitesKeepTheBestAndCostNoEvaluation) {
  EvolveOptions options{.scale = {.population = 6, .tournament = 2, .generations = 200},
                        .operators = {.mutation_probability = 1, .elites = 1}};
  const std::vector<Generation> seen = generations_of(60, options);
  EXPECT_TRUE(std::ranges::is_sorted(seen, std::greater<>(), &Generation::best_conflicts));
  EXPECT_FALSE(std::ranges::is_sorted(seen, std::greater<>(), &Generation::worst_conflicts));
  EXPECT_EQ(evolve(60, options).evaluations, 6U + (200 * 5));
  options.operators.elites = 0;
  EXPECT_EQ(history(60, options),
            history(60, {options.scale, {.mutation_probability = 1, .elitism = false}}));
}

TEST(Evolve, EachSettingChangesTheRun) {
  using Change = std::function<void(EvolveOptions&)>;
  const std::vector<Change> changes{
      [](EvolveOptions&) {},
      [](EvolveOptions& run) { run.seed += 1; },
      [](EvolveOptions& run) { run.seed += 1ULL << 32; },
      [](EvolveOptions& run) { run.scale.population = 41; },
      [](EvolveOptions& run) { run.scale.offspring = 39; },
      [](EvolveOptions& run) { run.scale.tournament = 4; },
      [](EvolveOptions& run) { run.scale.generations = 7; },
      [](EvolveOptions& run) { run.scale.local_search = 1; },
      [](EvolveOptions& run) { run.operators.mutation = Mutation::bitwise; },
      [](EvolveOptions& run) { run.operators.mutation_probability = 0.2; },
      [](EvolveOptions& run) { run.operators.crossover_probability = 0.5; },
      [](EvolveOptions& run) { run.operators.crossover = Crossover::cutfill; },
      [](EvolveOptions& run) { run.operators.crossover = Crossover::multi; },
      [](EvolveOptions& run) { run.operators = {.crossover = Crossover::multi, .cuts = 2}; },
      [](EvolveOptions& run) { run.operators.elitism = false; },
      [](EvolveOptions& run) { run.operators.crossover = Crossover::order; },
      [](EvolveOptions& run) { run.operators.crossover = Crossover::cycle; },
      [](EvolveOptions& run) { run.operators.crossover = Crossover::uniform; },
      [](EvolveOptions& run) { run.operators.mutation = Mutation::inversion; },
      [](EvolveOptions& run) { run.operators.mutation = Mutation::scramble; },
      [](EvolveOptions& run) { run.operators.mutation = Mutation::insertion; },
      [](EvolveOptions& run) { run.operators.mutation = Mutation::conflict; },
      [](EvolveOptions& run) { run.restart_after = 1; },
      [](EvolveOptions& run) { run.clones = false; },
      [](EvolveOptions& run) { run.scale.max_evaluations = 100; },
      [](EvolveOptions& run) { run.operators.selection = Selection::roulette; },
      [](EvolveOptions& run) { run.operators.selection = Selection::rank; },
      [](EvolveOptions& run) { run.operators.elites = 1; },
      [](EvolveOptions& run) { run.operators.elites = 2; },
      [](EvolveOptions& run) { run.islands = 2; },
      [](EvolveOptions& run) { run.islands = run.migration_interval = 2; }};
  std::set<std::string> runs;
  for (const Change& change : changes) {
    EvolveOptions options = short_run();
    change(options);
    EXPECT_TRUE(runs.insert(history(32, options)).second) << "change " << runs.size();
  }
}

TEST(Evolve, ReportsTheBestEverSeenWhichOnlyElitismKeeps) {
  for (const bool elitism : {true, false}) {
    const EvolveOptions options{.scale = {.population = 6, .tournament = 2, .generations = 200},
                                .operators = {.mutation_probability = 1, .elitism = elitism}};
    const std::vector<Generation> seen = generations_of(60, options);
    EXPECT_EQ(std::ranges::is_sorted(seen, std::greater<>(), &Generation::best_conflicts), elitism);
    EXPECT_EQ(evolve(60, options).best_conflicts,
              std::ranges::min(seen, {}, &Generation::best_conflicts).best_conflicts);
  }
}

TEST(Evolve, WithNoVariationTheBestTakesOverEveryIsland) {
  EvolveOptions options{.scale = {.generations = 60},
                        .operators = {.mutation_probability = 0, .crossover_probability = 0},
                        .islands = 4,
                        .migration_interval = 5};
  const std::vector<Generation> seen = generations_of(200, options);
  EXPECT_NEAR(seen.front().diversity, 0.985, 0.005);
  EXPECT_EQ(seen.back().worst_conflicts, seen.front().best_conflicts);
  EXPECT_NEAR(seen.back().mean_fitness, fitness_of(seen.front().best_conflicts), 1e-15);
  EXPECT_EQ(seen.back().diversity, 0);
  options.migration_interval = 1000;
  EXPECT_GT(generations_of(200, options).back().worst_conflicts, seen.front().best_conflicts);
}

TEST(Evolve, StopsOnRequestOrAtItsTimeLimit) {
  std::stop_source stop;
  EvolveOptions options{.scale = {.generations = 4'000'000'000},
                        .resources = {Backend::cpu},
                        .control = {.stop = stop.get_token()}};
  options.on_generation = [&](const Generation& generation) {
    if (generation.number == 3) stop.request_stop();
  };
  const EvolveResult stopped = evolve(500, options);
  EXPECT_EQ(stopped.outcome, EvolveOutcome::stopped);
  EXPECT_EQ(stopped.generation, 3U);
  EXPECT_EQ(stopped.best, evolve(500, {.scale = {.generations = 3}}).best);
  const EvolveResult timed_out = evolve(1'000'000, {.scale = {.population = 5},
                                                    .fitness = FitnessMethod::pairs,
                                                    .time_limit_seconds = 0.1,
                                                    .resources = {Backend::cpu}});
  EXPECT_EQ(timed_out.outcome, EvolveOutcome::stopped);
  EXPECT_TRUE(timed_out.best.empty());
}

TEST(Evolve, RefusesBadInputNamingIt) {
  const auto evolving = [](const EvolveOptions& options, int n = 8) {
    return [=] { return evolve(n, options); };
  };
  EXPECT_THAT(evolving({}, 1'000'001), throws_saying<InputError>("N", "1000001"));
  EXPECT_THAT(evolving({.scale = {.population = 1}}),
              throws_saying<InputError>("population", "not 1"));
  EXPECT_THAT(evolving({.scale = {.population = 4}}),
              throws_saying<InputError>("tournament", "2 to 4", "not 5"));
  EXPECT_THAT(evolving({.scale = {.offspring = 0}}), throws_saying<InputError>("offspring"));
  EXPECT_THAT(evolving({.scale = {.offspring = 101}, .operators = {.elitism = false}}),
              throws_saying<InputError>("offspring", "101"));
  EXPECT_THAT(evolving({.operators = {.mutation_probability = 1.5}}),
              throws_saying<InputError>("mutation probability", "1.5"));
  EXPECT_THAT(evolving({.operators = {.crossover_probability = NAN}}),
              throws_saying<InputError>("crossover probability"));
  EXPECT_THAT(evolving({.operators = {.crossover = Crossover::multi, .cuts = 8}}),
              throws_saying<InputError>("cuts", "1 to 7", "not 8"));
  EXPECT_THAT(evolving({.operators = {.elites = 100}}),
              throws_saying<InputError>("elites", "0 to 99"));
  EXPECT_THAT(evolving({.operators = {.elitism = false, .elites = 2}}),
              throws_saying<InputError>("elites", "elitism"));
  EXPECT_THAT(evolving({.scale = {.offspring = 97}, .operators = {.elites = 2}}),
              throws_saying<InputError>("98 places", "not 97"));
  EXPECT_THAT(evolving({.islands = 0}), throws_saying<InputError>("islands"));
  EXPECT_THAT(evolving({.migration_interval = 0}), throws_saying<InputError>("migration interval"));
  EXPECT_THAT(evolving({.scale = {.population = ~0ULL}, .resources = {Backend::cpu}}),
              throws_saying<MachineError>("needs", "the largest that would fit is"));
}

TEST(Evolve, TheFinalCheckCatchesAWrongScore) {
  EXPECT_NO_THROW(require_conflicts(std::vector<std::uint32_t>{1, 3, 0, 2}, 0));
  EXPECT_NO_THROW(require_conflicts(std::vector<std::uint32_t>{0, 1, 2, 3}, 6));
  for (const std::vector<std::uint32_t>& board :
       {std::vector<std::uint32_t>{1, 3, 1, 3}, {3, 2, 1, 0}, {1, 3, 0, 4}}) {
    EXPECT_THROW(require_conflicts(board, 0), MachineError);
  }
}

}  // namespace
}  // namespace nqueens
