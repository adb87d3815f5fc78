// Sweeps: the grid, its statistics, and resuming from the results file.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "host/genetic/plot/figures.hpp"
#include "host/genetic/sweep/grid.hpp"
#include "host/genetic/sweep/results_file.hpp"
#include "host/genetic/sweep/statistics.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/folder.hpp"

namespace nqueens::sweeping {
namespace {

using testing::throws_saying;

constexpr const char* kCsv = "ga_experiment_results.csv";

class Sweep : public testing::InFolder {
 protected:
  [[nodiscard]] SweepOptions small() const {
    return {.directory = folder,
            .axes = {.mutation_probabilities = {0.3},
                     .crossover_probabilities = {1},
                     .crossovers = {Crossover::multi},
                     .cuts = {2},
                     .elitism = {true}},
            .scale = {.population = 20, .generations = 30},
            .replicates = 2};
  }
};

/// A negative number stands for an unsolved run.
std::vector<RunRecord> runs_taking(const std::vector<int>& generations) {
  std::vector<RunRecord> runs;
  runs.reserve(generations.size());
  for (const int taken : generations) {
    runs.push_back({.settings = {},
                    .solved = taken > 0,
                    .generations = static_cast<std::uint64_t>(std::abs(taken))});
  }
  return runs;
}

TEST(Grid, HasTheStandardCellsAndASeedForEachRun) {
  std::set<std::string> cells;
  std::set<std::uint64_t> seeds;
  for (const RunSettings& run : plan_runs(8, {})) {
    cells.insert(cell_name(run.operators));
    seeds.insert(run.seed);
  }
  EXPECT_EQ(cells.size(), 120U);
  EXPECT_EQ(seeds.size(), 1200U);
  EXPECT_THAT([] { return plan_runs(8, {.axes = {.cuts = {2, 2}}}); },
              throws_saying<InputError>("cuts", "different"));
  EXPECT_THAT([] { return plan_runs(8, {.replicates = 0}); },
              throws_saying<InputError>("replicates"));
}

TEST(Statistics, NeverAverageInAFailedRun) {
  const RunStatistics mostly_solved = summarise(runs_taking({30, 10, -1, 20, -1}));
  EXPECT_EQ(mostly_solved.solved, 3U);
  EXPECT_EQ(mostly_solved.median_generations.value, 30);
  EXPECT_TRUE(std::isinf(summarise(runs_taking({10, 20, -1, -1})).median_generations.value));
  EXPECT_TRUE(std::isinf(summarise(runs_taking({-1})).median_evaluations));
}

TEST(Statistics, GiveTheTextbookIntervals) {
  const RunStatistics ten = summarise(runs_taking({1, 2, 3, 4, 5, 6, 7, 8, 9, -1}));
  EXPECT_NEAR(ten.success_rate.low, 0.5958, 1e-4);
  EXPECT_NEAR(ten.success_rate.high, 0.9821, 1e-4);
  EXPECT_EQ(ten.median_generations.value, 5.5);
  EXPECT_EQ(ten.median_generations.low, 2);
  EXPECT_EQ(ten.median_generations.high, 9);
  EXPECT_TRUE(std::isinf(summarise(runs_taking({1, 2, 3, 4, 5})).median_generations.high));
  const Interval of_many = summarise(runs_taking(std::vector(5000, 7))).median_generations;
  EXPECT_EQ(of_many.low, 7);
  EXPECT_EQ(of_many.high, 7);
}

TEST_F(Sweep, AnyRowReplaysAlone) {
  const SweepResult result =
      sweep(12, {.directory = folder, .scale = {.generations = 25}, .replicates = 1});
  const std::vector<RunRecord> rows =
      read_results(CsvTable(contents(kCsv), kCsv, kResultsKeyColumn));
  ASSERT_EQ(rows.size(), 120U);
  EXPECT_GT(result.overall.solved, 0U);
  EXPECT_LT(result.overall.solved, 120U);
  for (const RunRecord& row : rows) {
    const RunSettings& run = row.settings;
    const EvolveResult alone =
        evolve(run.n, {.scale = run.scale, .operators = run.operators, .seed = run.seed});
    EXPECT_EQ(results_row({run, alone.outcome == EvolveOutcome::solved, alone.generation,
                           fitness_of(alone.best_conflicts), alone.evaluations}),
              results_row(row));
  }
}

TEST_F(Sweep, ContinuesFromAFileCutAtAnyByte) {
  ASSERT_TRUE(sweep(10, small()).complete);
  const std::string whole = contents(kCsv);
  for (std::size_t length = 0; length <= whole.size(); ++length) {
    const std::string part = whole.substr(0, length);
    save(kCsv, part);
    const SweepResult result = sweep(10, small());
    ASSERT_EQ(contents(kCsv), whole) << length;
    ASSERT_GE(result.runs_resumed + 1, std::ranges::count(part, '\n')) << length;
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 1);
}

TEST_F(Sweep, KeepsItsRowsWhenStoppedOrWhenTheGridChanges) {
  SweepOptions options = small();
  options.time_limit_seconds = 1e-9;
  EXPECT_FALSE(sweep(10, options).complete);
  options = small();
  EXPECT_EQ(sweep(10, options).runs_done, 4U);
  options.replicates = 3;
  options.axes.mutations = {Mutation::swap};
  EXPECT_EQ(sweep(10, options).runs_resumed, 2U);
  EXPECT_EQ(sweep(10, small()).runs_resumed, 4U);
}

TEST_F(Sweep, LeavesAnotherSweepsFileAlone) {
  ASSERT_TRUE(sweep(10, small()).complete);
  const std::string before = contents(kCsv);
  SweepOptions reseeded = small();
  reseeded.seed = 1;
  EXPECT_THAT([&] { return sweep(11, small()); },
              throws_saying<InputError>("N=10", "another folder"));
  EXPECT_THAT([&] { return sweep(10, reseeded); }, throws_saying<InputError>("another seed"));
  {
    const ResultsFile in_use(small(), plan_runs(10, small()).front());
    EXPECT_THAT([&] { return sweep(10, small()); },
                throws_saying<InputError>("another sweep is writing"));
  }
  EXPECT_EQ(contents(kCsv), before);
  save(kCsv, "my,own\n1,2\n");
  EXPECT_THROW(static_cast<void>(sweep(10, small())), InputError);
  EXPECT_EQ(contents(kCsv), "my,own\n1,2\n");
}

TEST_F(Sweep, KeepsACopyOfAFileThatWasEdited) {
  ASSERT_TRUE(sweep(10, small()).complete);
  const std::string clean = contents(kCsv);
  std::string edited = "My results\n" + clean;
  std::ranges::replace(edited, ',', ';');
  save(kCsv, edited);
  EXPECT_EQ(sweep(10, small()).runs_resumed, 4U);
  EXPECT_EQ(contents(kCsv), clean);
  EXPECT_EQ(contents(std::string(kCsv) + ".1.bak"), edited);
}

// Every later version must continue this file, and give the same rows for its seeds.
TEST_F(Sweep, OpensAndRepeatsTheStoredFormat) {
  const std::string stored = read_file(NQUEENS_TEST_DATA "/sweep-v1.csv", 1 << 20);
  const SweepOptions options{
      .directory = folder,
      .axes = {.mutation_probabilities = {0.5}, .crossover_probabilities = {0.9}, .cuts = {2}},
      .scale = {.generations = 40, .local_search = 3},
      .replicates = 1};
  ASSERT_TRUE(sweep(24, options).complete);
  EXPECT_EQ(contents(kCsv), stored);
  save(kCsv, stored);
  EXPECT_EQ(sweep(24, options).runs_resumed, 12U);
}

TEST_F(Sweep, NamesItsFiguresBeforeItRuns) {
  std::vector<std::string> drawn;
  for (const auto& script : plot(sweep(8, small()).csv, folder).scripts)
    drawn.push_back(script.stem());
  EXPECT_THAT(drawn, ::testing::ElementsAreArray(plotting::kSweepFigureNames));
}

}  // namespace
}  // namespace nqueens::sweeping
