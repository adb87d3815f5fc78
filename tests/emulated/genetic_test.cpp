// The genetic algorithm on emulated machines: several cards, small cards, and cards that fail.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>
#include <string>

#include "cuda/genetic/gpu_populations.hpp"
#include "host/genetic/evolve/gpu_check.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/emulated/fixture.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/runs.hpp"

namespace emulator {
namespace {

using nqueens::Backend;
using nqueens::evolve;
using nqueens::EvolveOptions;
using nqueens::MachineError;
using nqueens::testing::history;
using nqueens::testing::throws_saying;
using EmulatedSweep = nqueens::testing::InFolder;

EvolveOptions on_cuda(std::uint64_t population, std::uint64_t generations) {
  return {.scale = {.population = population, .generations = generations},
          .keep_going = true,
          .resources = {Backend::cuda}};
}

/// Every run on a GPU starts with the self-test, so tests must allow for its launches and memory.
Activity activity_of_the_check() {
  reset({});
  nqueens::genetic::check_against_cpu(0, 8, nqueens::FitnessMethod::automatic);
  return activity(0);
}

int launches_of_the_genetic_check() { return static_cast<int>(activity_of_the_check().launches); }

TEST_F(Emulated, TheSelfTestLaunchesEveryKernelThatARunWill) {
  ASSERT_EQ(nqueens::check_gpus().gpus.at(0).problem, "");
  const std::set<const void*> of_devices = activity(0).kernels;
  for (const int n : {64, 65, 256, 257, 3056, 3057, 65'536, 65'537}) {
    for (const auto fitness : {nqueens::FitnessMethod::tally, nqueens::FitnessMethod::pairs}) {
      if (n > 1000 && fitness == nqueens::FitnessMethod::pairs) continue;
      reset({});
      nqueens::genetic::check_against_cpu(0, n, fitness);
      const std::set<const void*> checked = activity(0).kernels;
      EXPECT_THAT(checked, ::testing::IsSubsetOf(of_devices)) << n;
      EvolveOptions options = on_cuda(2, 1);
      options.scale.tournament = 2;
      options.scale.local_search = n % 2;
      options.fitness = fitness;
      static_cast<void>(evolve(n, options));
      EXPECT_EQ(activity(0).kernels, checked) << n;
    }
  }
}

TEST_F(Emulated, ACardThatIsShortOfMemoryIsLeftOutOfARun) {
  DeviceSetup cramped{t4()};
  cramped.card.memory_bytes = 30'000'000;
  for (const std::uint64_t islands : {1, 3}) {
    reset({.devices = {cramped, {t4()}}});
    EvolveOptions options = on_cuda(30, 3);
    options.islands = islands;
    EXPECT_EQ(evolve(8, options).backend, Backend::cuda);
    EXPECT_GT(activity(1).launches, activity(0).launches);
  }
}

TEST_F(Emulated, IslandsGiveTheSameRunOnAnyNumberOfGpus) {
  const int self_test = launches_of_the_genetic_check();
  EvolveOptions options{
      .scale = {.population = 30, .generations = 12}, .islands = 5, .migration_interval = 3};
  const std::string expected = history(40, options);
  options.resources.backend = Backend::cuda;
  for (const int devices : {1, 2, 3, 7}) {
    reset({.devices = std::vector<DeviceSetup>(devices, {t4()}),
           .seed = static_cast<std::uint64_t>(devices)});
    EXPECT_EQ(history(40, options), expected) << devices;
    EXPECT_GT(activity(std::min(devices, 5) - 1).launches, self_test);
    EXPECT_EQ(activity(0).allocated_bytes, 0U);
  }
}

TEST_F(Emulated, SolutionsAndRestartsAreTheSameOnSeveralGpus) {
  EvolveOptions options{.scale = {.population = 20, .generations = 15, .local_search = 5},
                        .islands = 5,
                        .migration_interval = 3,
                        .restart_after = 2,
                        .solutions = 92};
  const std::string expected = history(8, options);
  options.resources.backend = Backend::cuda;
  reset({.devices = std::vector<DeviceSetup>(3, {t4()})});
  EXPECT_EQ(history(8, options), expected);
}

TEST_F(EmulatedSweep, RunsShareLaunchesOnEveryGpu) {
  const int self_test = launches_of_the_genetic_check();
  reset({.devices = {{}, {}, {}}});
  for (const Backend backend : {Backend::cpu, Backend::cuda}) {
    EXPECT_TRUE(nqueens::sweep(8, {.directory = folder / to_string(backend),
                                   .scale = {.generations = 9},
                                   .replicates = 1,
                                   .resources = {backend}})
                    .complete);
  }
  EXPECT_EQ(contents("cuda/ga_experiment_results.csv"), contents("cpu/ga_experiment_results.csv"));
  // The start takes two launches, and each generation one to breed and four to choose survivors.
  EXPECT_THAT(activity(2).launches - self_test,
              ::testing::AllOf(::testing::Gt(0U), ::testing::Le(2U + (5 * 9))));
  reset({});
}

TEST_F(EmulatedSweep, ACheckpointMovesBetweenNumbersOfGpus) {
  EvolveOptions options = on_cuda(7, 0);
  options.islands = 5;
  options.checkpoint = folder / "gpus";
  for (const int devices : {2, 3, 1, 4}) {
    reset({.devices = std::vector<DeviceSetup>(devices)});
    EXPECT_EQ(evolve(20, options).saved_generation, options.scale.generations);
    ++options.scale.generations;
  }
  reset({});
  static_cast<void>(evolve(20, {.scale = {.population = 7, .generations = 3},
                                .islands = 5,
                                .keep_going = true,
                                .checkpoint = folder / "cpu"}));
  EXPECT_EQ(contents("gpus"), contents("cpu"));
}

TEST_F(Emulated, TwoLargeBoardsGiveEveryMultiprocessorWork) {
  reset({});
  const auto populations = nqueens::cuda::make_gpu_populations(
      0, nqueens::genetic::make_layout(40'000, {.population = 2, .tournament = 2}), {{}},
      nqueens::FitnessMethod::tally);
  populations->populate(0, {});
  populations->breed(1, {});
  static_cast<void>(populations->statistics());
  EXPECT_GE(activity(0).latest_blocks, static_cast<std::uint64_t>(h100().multiprocessors));
}

TEST_F(Emulated, ThePopulationStaysOnTheDevice) {
  static_cast<void>(history(32, on_cuda(20'000, 5)));
  EXPECT_GT(activity(0).peak_bytes, 20'000U * 32 * 2);
  EXPECT_LT(activity(0).bytes_to_host, 2000U);
}

TEST_F(Emulated, TheLargestPopulationThatARefusalNamesDoesFit) {
  const std::size_t self_test = activity_of_the_check().peak_bytes;
  Profile card = t4();
  card.memory_bytes = 90'000'000;
  reset({.devices = {{card}}});
  std::string message;
  try {
    static_cast<void>(evolve(32, on_cuda(1'000'000, 1)));
  } catch (const MachineError& error) {
    message = error.what();
  }
  std::smatch largest;
  ASSERT_TRUE(
      std::regex_search(message, largest, std::regex("needs [0-9.]+MB .* would fit is ([0-9]+)")))
      << message;
  EXPECT_EQ(activity(0).peak_bytes, self_test);
  EXPECT_EQ(evolve(32, on_cuda(std::stoul(largest[1]), 1)).generation, 1U);
  EXPECT_THROW(static_cast<void>(evolve(32, on_cuda(std::stoul(largest[1]) + 1, 1))), MachineError);
}

TEST_F(Emulated, AHundredMillionBoardsOf32FitASixteenGigabyteCard) {
  EXPECT_LT(nqueens::cuda::gpu_bytes_needed({.genes = 32}, 1e8, 1e8, 1),
            static_cast<double>(t4().memory_bytes));
}

TEST_F(Emulated, ASmallRunNeverCallsCuda) {
  EXPECT_EQ(evolve(32).backend, Backend::cpu);
  EXPECT_EQ(runtime_calls(), 0U);
}

TEST_F(Emulated, AFaultNeverBecomesARun) {
  const int self_test = launches_of_the_genetic_check();
  const auto evolving = [] { return evolve(32, on_cuda(50, 4)); };
  for (int good_launches = 0; good_launches < self_test + 22; ++good_launches) {
    for (const Fault fault : {Fault::lost, Fault::failed_launch}) {
      reset({.devices = {{h100(), fault, good_launches}}});
      ASSERT_THAT(evolving, ::testing::Throws<MachineError>()) << good_launches;
    }
  }
  reset({.devices = {{h100(), Fault::wrong_result}}});
  EXPECT_THAT(evolving, throws_saying<MachineError>("refused", "differently from the CPU"));
  reset({.devices = {{h100(), Fault::wrong_result, self_test + 1}}});
  EXPECT_THAT(evolving, throws_saying<MachineError>("the best board has"));
}

}  // namespace
}  // namespace emulator
