// Checks that a GPU gives exactly the CPU's run: on the emulator, and on a real GPU if there is
// one.
#include <gtest/gtest.h>

#include "cuda/genetic/gpu_populations.hpp"
#include "cuda/runtime/devices.hpp"
#include "host/genetic/evolve/cpu_populations.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/genetic/sweep/grid.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/populations.hpp"
#include "tests/helpers/runs.hpp"

namespace nqueens {
namespace {

class EvolveOnGpu : public testing::InFolder {
 protected:
  void SetUp() override {
    const GpuList visible = cuda::visible_gpus();
    if (visible.gpus.empty()) GTEST_SKIP() << visible.why_none;
    InFolder::SetUp();
  }
};

void expect_same_as_cpu(int n, EvolveOptions options) {
  options.keep_going = true;
  options.resources.backend = Backend::cpu;
  const std::string expected = testing::history(n, options);
  options.resources.backend = Backend::cuda;
  EXPECT_EQ(testing::history(n, options), expected) << "N=" << n;
}

/// Evolves one island for each of `operators`, in one batch, and compares every gene and score.
void expect_same_boards(int n, const Scale& scale, const std::vector<Operators>& operators,
                        FitnessMethod fitness) {
  const genetic::Layout layout = genetic::make_layout(n, scale);
  std::vector<genetic::Rules> rules;
  rules.reserve(operators.size());
  for (const Operators& each : operators)
    rules.push_back(genetic::make_rules(each, rules.size(), 0));
  const auto evolved = [&](const std::unique_ptr<genetic::Populations>& populations) {
    populations->populate(0, {});
    for (genetic::Index generation = 1; generation <= scale.generations; ++generation) {
      populations->breed(generation, {});
      populations->survive(generation, {});
    }
    std::vector<std::byte> genomes(rules.size() * layout.population * layout.genome_bytes());
    populations->read_genomes(0, genomes);
    return std::pair(genomes, populations->statistics());
  };
  EXPECT_TRUE(evolved(cuda::make_gpu_populations(0, layout, rules, fitness)) ==
              evolved(genetic::make_cpu_populations(layout, rules, fitness, 1)))
      << "N=" << n << ", starting with " << to_string(operators[0].crossover) << " and "
      << to_string(operators[0].mutation);
}

TEST_F(EvolveOnGpu, EveryCombinationOnEachSideOfTheThreadKernelsLimit) {
  std::vector<Operators> all;
  for (const auto& run :
       sweeping::plan_runs(64, {.axes = testing::every_combination(), .replicates = 1}))
    all.push_back(run.operators);
  ASSERT_EQ(all.size(), 324U);
  for (const int n : {64, 65})
    expect_same_boards(n, {.population = 5, .generations = 3}, all, FitnessMethod::tally);
}

TEST_F(EvolveOnGpu, EveryOperatorWithBothFitnessKernels) {
  for (const FitnessMethod fitness : {FitnessMethod::pairs, FitnessMethod::tally}) {
    expect_same_boards(30, {.population = 71, .generations = 5}, testing::every_operator(),
                       fitness);
    expect_same_boards(301, {.population = 7, .generations = 3}, testing::every_operator(),
                       fitness);
    for (const int n : {1, 2, 16, 17, 33, 64})
      expect_same_boards(n, {.population = 71, .generations = 5},
                         {{}, {.crossover_probability = 0.5, .elitism = false}}, fitness);
  }
}

// One at a time, since a batch that is spread takes as many steps as its longest operator.
TEST_F(EvolveOnGpu, EveryOperatorInOneBlockAndSpreadOverSeveral) {
  for (const Operators& operators : testing::every_operator()) {
    for (const int n : {3056, 3057})
      expect_same_boards(n, {.population = 3, .tournament = 3, .generations = 2}, {operators},
                         FitnessMethod::tally);
  }
}

TEST_F(EvolveOnGpu, ALongLocalSearchIsPausedAndResumed) {
  expect_same_as_cpu(
      4000, {.scale = {.population = 2, .tournament = 2, .generations = 2, .local_search = 3000}});
}

TEST_F(EvolveOnGpu, EachSideOfEveryChangeOfKernelOrGeneType) {
  for (const int n : {1, 2, 4, 17, 64, 65, 256, 257, 3056, 3057, 65'536, 65'537}) {
    expect_same_as_cpu(
        n, {.scale = {.population = 2, .tournament = 2, .generations = 1, .local_search = 40},
            .islands = n == 65'537 ? 2U : 1U,
            .fitness = n < 4000 ? FitnessMethod::pairs : FitnessMethod::tally});
  }
}

TEST_F(EvolveOnGpu, IslandsLocalSearchAndAnyOffspring) {
  for (const int n : {20, 70}) {
    for (const std::uint64_t offspring : {1, 2, 7, 25}) {
      expect_same_as_cpu(
          n,
          {.scale = {.population = 9, .offspring = offspring, .generations = 5, .local_search = 9},
           .operators = {.elitism = offspring != 7},
           .islands = 4,
           .migration_interval = 2});
    }
  }
}

TEST_F(EvolveOnGpu, BoardsRestartsAndSolutionsWithEveryKernel) {
  for (const int n : {12, 70, 3100}) {
    Board board{n, n, {}, {{1, 3}, {4, 1}}};
    for (int row = 0; row < n; ++row) board.blocked.push_back({row, ((row * 5) + 1) % n});
    for (const Operators& operators :
         {Operators{},
          {.mutation = Mutation::conflict, .crossover = Crossover::order},
          {.mutation = Mutation::scramble, .crossover = Crossover::multi, .elites = 1}}) {
      EvolveOptions options{.scale = {.population = n > 99 ? 2U : 9U,
                                      .tournament = 2,
                                      .generations = n > 99 ? 3U : 25U,
                                      .local_search = operators.elites ? 0U : 150U},
                            .operators = operators,
                            .islands = 2,
                            .migration_interval = 2,
                            .restart_after = 1,
                            .solutions = 50};
      options.resources.backend = Backend::cpu;
      const std::string expected = testing::history(board, options);
      options.resources.backend = Backend::cuda;
      EXPECT_EQ(testing::history(board, options), expected) << n;
    }
  }
}

TEST_F(EvolveOnGpu, ASteeredEvolutionIsTheCpusRun) {
  const auto steered = [](int n, Backend backend) {
    Evolution evolution(n, {.scale = {.population = 6}, .resources = {backend}});
    evolution.step();
    evolution.steer({.scale = {.local_search = 9},
                     .operators = {.mutation = Mutation::conflict,
                                   .crossover = Crossover::cycle,
                                   .selection = Selection::roulette}});
    evolution.step();
    return std::pair(evolution.population(), evolution.result().trials);
  };
  for (const int n : {20, 3100}) EXPECT_EQ(steered(n, Backend::cuda), steered(n, Backend::cpu));
}

TEST_F(EvolveOnGpu, SurvivalOnEachSideOfAChunk) {
  for (const std::uint64_t population : {8191, 8192, 8193, 17'000}) {
    for (const Operators& operators : {Operators{}, {.elitism = false}, {.elites = 5000}}) {
      const std::uint64_t offspring = operators.elitism ? population + 9 : population - 9;
      expect_same_as_cpu(
          7, {.scale = {.population = population, .offspring = offspring, .generations = 2},
              .operators = operators,
              .islands = 2});
    }
  }
}

TEST_F(EvolveOnGpu, ACheckpointMovesBetweenBackEnds) {
  for (const int n : {20, 300, 3100}) {
    EvolveOptions options{.scale = {.population = 3, .tournament = 2},
                          .islands = 3,
                          .migration_interval = 1,
                          .keep_going = true};
    for (const char* name : {"cpu", "mixed"}) {
      options.checkpoint = folder / fmt::format("{}{}", name, n);
      for (const std::uint64_t generations : {1, 2, 3}) {
        options.scale.generations = generations;
        options.resources.backend =
            name[0] == 'm' && generations != 2 ? Backend::cuda : Backend::cpu;
        ASSERT_EQ(evolve(n, options).saved_generation, generations);
      }
    }
    EXPECT_EQ(contents(fmt::format("mixed{}", n)), contents(fmt::format("cpu{}", n)));
  }
}

TEST_F(EvolveOnGpu, ASweepWritesTheSameFile) {
  for (const Backend backend : {Backend::cpu, Backend::cuda}) {
    EXPECT_EQ(sweep(10, {.directory = folder / to_string(backend),
                         .scale = {.population = 20, .generations = 15},
                         .replicates = 1,
                         .resources = {backend}})
                  .backend,
              backend);
  }
  EXPECT_EQ(contents("cuda/ga_experiment_results.csv"), contents("cpu/ga_experiment_results.csv"));
}

TEST_F(EvolveOnGpu, AnEvolutionIsTheCpusRun) {
  for (const int n : {20, 300, 3100}) {
    EvolveOptions options{.scale = {.population = 6, .generations = 3},
                          .islands = 2,
                          .migration_interval = 2,
                          .keep_going = true,
                          .resources = {Backend::cpu}};
    const std::string expected = testing::history(n, options);
    options.resources.backend = Backend::cuda;
    EXPECT_EQ(testing::stepped_history(n, options), expected) << n;
  }
}

TEST_F(EvolveOnGpu, ConflictsAreTheAttackingPairsOfAnyBoards) {
  // The first has several batches.
  for (const auto& [n, count] :
       {std::pair<std::size_t, std::size_t>{3, 140'000}, {1, 2}, {2, 9}, {32, 99}, {257, 3}}) {
    const std::vector<std::int64_t> columns = testing::random_columns(count, n);
    const ConflictsResult result =
        conflicts({columns.data(), count, n}, {.resources = {Backend::cuda}});
    EXPECT_EQ(result.backend, Backend::cuda);
    EXPECT_EQ(result.conflicts, testing::attacking_pairs(columns, n)) << n;
  }
}

}  // namespace
}  // namespace nqueens
