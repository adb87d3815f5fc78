// Sweeps: the grid, its statistics, and resuming from the results file.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <regex>
#include <set>

#include "host/genetic/plot/figures.hpp"
#include "host/genetic/sweep/grid.hpp"
#include "host/genetic/sweep/results_file.hpp"
#include "host/genetic/sweep/statistics.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/csv.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/runs.hpp"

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
  std::set<CellKey> cells;
  std::set<std::uint64_t> seeds;
  for (const RunSettings& run : plan_runs(8, {})) {
    cells.insert(cell_key(run));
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

void expect_rows_replay(const std::string& csv, std::size_t count) {
  const std::vector<RunRecord> rows = testing::results_in(csv);
  ASSERT_EQ(rows.size(), count);
  for (const RunRecord& row : rows) {
    const RunSettings& run = row.settings;
    std::vector<Improvement> progress;
    const auto on_generation = [&](const Generation& now) {
      if (progress.empty() || now.best_conflicts < progress.back().conflicts)
        progress.push_back({now.number, now.best_conflicts});
    };
    const EvolveResult alone = evolve(run.n, {.scale = run.scale,
                                              .operators = run.operators,
                                              .seed = run.seed,
                                              .islands = run.islands,
                                              .migration_interval = run.migration_interval,
                                              .on_generation = on_generation,
                                              .restart_after = run.restart_after});
    EXPECT_EQ(results_row({run, alone.outcome == EvolveOutcome::solved, alone.generation,
                           fitness_of(alone.best_conflicts), alone.evaluations,
                           alone.best_conflicts, progress, alone.trials},
                          {.has_progress = true}),
              results_row(row, {.has_progress = true}));
  }
}

TEST_F(Sweep, AnyRowReplaysAlone) {
  const SweepResult result =
      sweep(12, {.directory = folder, .scale = {.generations = 25}, .replicates = 1, .log = true});
  EXPECT_GT(result.overall.solved, 0U);
  EXPECT_LT(result.overall.solved, 120U);
  expect_rows_replay(contents(kCsv), 120);
}

TEST_F(Sweep, EverySettingIsAnAxis) {
  SweepOptions options = small();
  options.axes = {.mutations = {Mutation::insertion},
                  .mutation_probabilities = {0.5},
                  .crossover_probabilities = {1},
                  .crossovers = {Crossover::order},
                  .elitism = {true},
                  .elites = {2},
                  .selections = {Selection::tournament, Selection::roulette},
                  .islands = {1, 3},
                  .sizes = {9, 30},
                  .populations = {8, 20},
                  .tournaments = {2, 4},
                  .local_searches = {0, 2}};
  options.scale.generations = 45;
  options.log = true;
  const SweepResult result = sweep(0, options);
  ASSERT_EQ(result.cells.size(), 96U);
  EXPECT_EQ(result.comparisons.size(), 2U * (48 * 47 / 2));
  EXPECT_EQ(result.cells[47].n, 9);
  expect_rows_replay(contents(kCsv), 192);
  EXPECT_EQ(sweep(0, options).runs_resumed, 192U);
}

SweepOptions with_a_budget(SweepOptions options) {
  options.axes.mutations = {Mutation::conflict};
  options.axes.islands = {1, 2};
  options.axes.local_searches = {0, 40};
  options.axes.migration_intervals = {2, 9};
  options.axes.restarts_after = {0, 2};
  options.scale = {.population = 6, .max_evaluations = 400};
  options.log = true;
  return options;
}

// Every later version must continue the stored file.
TEST_F(Sweep, ChargesTrialsAndRestartsToItsBudget) {
  const SweepOptions options = with_a_budget(small());
  const SweepResult result = sweep(20, options);
  ASSERT_EQ(result.cells.size(), 12U);
  expect_rows_replay(contents(kCsv), 24);
  double spent = 0;
  for (const RunRecord& run : testing::results_in(contents(kCsv))) {
    const double cost =
        static_cast<double>(run.evaluations) + (static_cast<double>(run.trials.value_or(0)) / 10);
    EXPECT_LE(cost, 400);
    EXPECT_EQ(run.trials > 0U, run.settings.scale.local_search > 0);
    spent += cost;
  }
  EXPECT_NEAR(result.overall.expected_evaluations.value,
              spent / static_cast<double>(result.overall.solved), 1e-6);
  EXPECT_EQ(contents(kCsv), read_file(NQUEENS_TEST_DATA "/sweep-v3.csv", 1 << 20));
  EXPECT_EQ(sweep(20, options).runs_resumed, 24U);
}

TEST_F(Sweep, ContinuesFromAFileCutAtAnyByte) {
  for (const bool log : {false, true}) {
    SweepOptions options = small();
    options.log = log;
    ASSERT_TRUE(sweep(10, options).complete);
    const std::string whole = contents(kCsv);
    for (std::size_t length = 0; length <= whole.size(); ++length) {
      const std::string part = whole.substr(0, length);
      save(kCsv, part);
      const SweepResult result = sweep(10, options);
      ASSERT_EQ(contents(kCsv), whole) << length;
      ASSERT_GE(result.runs_resumed + 1, std::ranges::count(part, '\n')) << length;
    }
  }
  // The results and the comparisons, and no backup.
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 2);
}

TEST_F(Sweep, GainsSizesAndProgressLaterAndKeepsThem) {
  SweepOptions options = small();
  ASSERT_TRUE(sweep(10, options).complete);
  options.axes.sizes = {10, 11};
  EXPECT_EQ(sweep(0, options).runs_resumed, 4U);
  options.log = true;
  EXPECT_EQ(sweep(0, options).runs_resumed, 0U);
  const std::string logged = contents(kCsv);
  options.log = false;
  EXPECT_EQ(sweep(0, options).runs_resumed, 8U);
  EXPECT_EQ(contents(kCsv), logged);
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
    const ResultsFile in_use(10, small());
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
  const std::string fresh = contents(kCsv);
  EXPECT_EQ(std::regex_replace(fresh, std::regex("(,[^,\n]*){8}\n"), "\n"), stored);
  save(kCsv, stored);
  EXPECT_EQ(sweep(24, options).runs_resumed, 12U);
  // Its trials stay unknown.
  EXPECT_EQ(contents(kCsv), std::regex_replace(fresh, std::regex("[0-9]+,,20,0\n"), ",,20,0\n"));
  EXPECT_FALSE(std::filesystem::exists(folder / (std::string(kCsv) + ".1.bak")));
}

TEST_F(Sweep, OpensAndRepeatsVersion2) {
  const std::string stored = read_file(NQUEENS_TEST_DATA "/sweep-v2.csv", 1 << 20);
  SweepOptions options{.directory = folder,
                       .axes = testing::every_combination(),
                       .scale = {.population = 10, .generations = 22},
                       .replicates = 1,
                       .log = true};
  options.axes.elitism = {};
  options.axes.islands = {2};
  std::erase(options.axes.mutations, Mutation::conflict);
  ASSERT_TRUE(sweep(14, options).complete);
  const std::string fresh = contents(kCsv);
  EXPECT_EQ(std::regex_replace(fresh, std::regex("(,[^,\n]*){4}(,[^,\n]*\n)"), "$2"), stored);
  save(kCsv, stored);
  EXPECT_EQ(sweep(14, options).runs_resumed, 90U);
  EXPECT_EQ(contents(kCsv), fresh);
}

TEST_F(Sweep, NamesItsFiguresBeforeItRuns) {
  std::vector<std::string> drawn;
  SweepOptions options = small();
  options.axes.sizes = {8, 9};
  options.axes.populations = {10, 20};
  options.log = true;
  for (const auto& script : plot(sweep(8, options).csv, folder).scripts)
    drawn.push_back(script.stem());
  EXPECT_THAT(drawn, ::testing::ElementsAreArray(plotting::kSweepFigureNames));
}

TEST(EffortFigures, ShowTheRunsValues) {
  const RunSettings run{
      .operators = {}, .n = 8, .scale = {.population = 10, .offspring = 10, .generations = 9}};
  std::vector<RunRecord> runs{{run, true, 2, 1, 30, 0, {{0, 6}, {2, 0}}},
                              {run, true, 4, 1, 50, 0, {{0, 4}, {1, 3}, {4, 0}}},
                              {run, false, 9, 0.5, 100, 1, {{0, 8}, {2, 1}}}};
  const auto points = [](const plotting::Figure& figure) {
    std::string text;
    for (const plotting::Mark& mark : figure.panels.at(0).series.at(0).marks)
      text += fmt::format("{:.0f}:{:.0f} ", mark.x, mark.y);
    return text;
  };
  EXPECT_EQ(points(plotting::effort_figures(runs).at(0)), "10:0 30:33 50:67 100:67 ");
  EXPECT_EQ(points(plotting::effort_figures(runs).at(1)), "10:6 20:6 30:1 50:0 100:0 ");
  runs.emplace_back(runs[1]).settings.n = 16;
  EXPECT_EQ(points(plotting::effort_figures(runs).at(2)), "3:90 4:50 ");
}

}  // namespace
}  // namespace nqueens::sweeping
