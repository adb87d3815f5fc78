// bench, and its timing of kernels and transfers, on emulated GPUs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "cuda/runtime/gpu_timer.hpp"
#include "cuda/runtime/transfer.hpp"
#include "host/diagnose/bench/timer.hpp"
#include "tests/emulated/fixture.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace emulator {
namespace {

using nqueens::Backend;
using nqueens::benchmarking::BenchTarget;
using nqueens::benchmarking::JobTimer;
using nqueens::testing::shell;
using ::testing::HasSubstr;

BenchTarget first_gpu() { return {"GPU 0", {Backend::cuda, std::nullopt, {0}}, 7}; }
BenchTarget one_thread() { return {"one thread", {Backend::cpu, 1}}; }

using BenchProgram = nqueens::testing::InFolder;

TEST_F(BenchProgram, QuickRunsEveryWorkloadOnEachGpuAndOnAllButShowsNoTimeForThem) {
  const auto outcome =
      shell(here("NQUEENS_EMULATED_DEVICES=2 nqueens-emulated bench --quick --threads 2 --out ."));
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("all GPUs"));
  std::set<std::string> checked;
  for (const auto& row : nqueens::read_bench(folder / "bench.json").measurements) {
    if (!nqueens::benchmarking::is_gpu_place(row.place)) continue;
    EXPECT_FALSE(row.timing);
    if (row.why_untimed == "emulated: right, not timed") checked.insert(row.work + row.place);
  }
  EXPECT_EQ(checked.size(), 11U * 3);  // Eleven workloads, on each of two GPUs and on both.
}

TEST_F(BenchProgram, ScalingTakesPowersOfTwoOfTheGpus) {
  const auto outcome = shell(
      "NQUEENS_EMULATED_DEVICES=3 nqueens-emulated bench --scaling --only count-colour --sizes 10");
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("GPU 2.* 2 GPUs .* all GPUs "));
  EXPECT_THAT(shell("nqueens-emulated devices").out, HasSubstr("\nDriver: "));
}

TEST_F(BenchProgram, SaysWhyAGpuIsMissing) {
  const std::string bench = " nqueens-emulated bench --time-limit 0.01";
  EXPECT_THAT(shell("NQUEENS_EMULATED_DRIVER=too-old" + bench).out, HasSubstr("update the driver"));
  EXPECT_THAT(shell("NQUEENS_EMULATED_FAULT=no-code" + bench).out,
              HasSubstr("refused: cannot load the kernel: this build has no code"));
}

TEST_F(Emulated, ABenchFailsOnAGpuThatGivesWrongResults) {
  const auto job = nqueens::benchmarking::generation_job(8, 20, 1, {});
  reset({.devices = {small(t4(), Fault::wrong_result)}});
  EXPECT_THROW(static_cast<void>(JobTimer(*job, "job", {}).time(first_gpu(), one_thread(), {})),
               nqueens::MachineError);
}

TEST_F(Emulated, AGpusSampleOfACountAgreesWithItsOwnRecount) {
  reset({.devices = {small(t4())}});
  const auto job =
      nqueens::benchmarking::count_job(nqueens::Engine::backtrack, {10, 10, 10}, 0.3, {});
  const auto timing = JobTimer(*job, "job", {}).time(first_gpu(), first_gpu(), {}).value();
  EXPECT_LT(timing.jobs_a_run, 1);
  EXPECT_GE(timing.gpu.value().start_up, 7);
}

TEST_F(Emulated, AGpuJobIsWarmedUpOnlyByTheRunsThatMeasureItsStartUp) {
  const auto job = nqueens::benchmarking::generation_job(8, 20, 1, {});
  const auto launches_of = [](const auto& action) {
    const auto before = activity(0).launches;
    action();
    return activity(0).launches - before;
  };
  const auto runner = job->make_runner(first_gpu());
  const auto launches_per_run = launches_of([&] {
    runner->prepare();
    runner->run(1);
    static_cast<void>(runner->outcome());
  });
  ASSERT_GT(launches_per_run, 0U);
  // A cold run, a warm one, the timed one, and one with CUDA events.
  EXPECT_EQ(launches_of([&] {
              static_cast<void>(JobTimer(*job, "job", {}).time(first_gpu(), one_thread(), {}));
            }),
            4 * launches_per_run);
}

// The emulator's clock advances by a fixed time for each launch and each copy.
TEST_F(Emulated, TimeGpuWorkTellsKernelsFromTransfersAndSeesOnlyItsOwnWork) {
  const auto job = nqueens::benchmarking::generation_job(8, 20, 1, {});
  const auto runner = job->make_runner(first_gpu());
  runner->prepare();
  const Activity before = activity(0);
  const nqueens::cuda::BusySeconds busy = nqueens::cuda::time_gpu_work([&] { runner->run(3); });
  const Activity after = activity(0);
  // A generation takes one launch to breed, and four to choose the survivors.
  EXPECT_EQ(after.launches - before.launches, 15U);
  EXPECT_NEAR(1000 * busy.kernels, 15 * kMillisecondsALaunch, 1e-3);
  EXPECT_EQ(after.copies - before.copies, 3U);
  EXPECT_NEAR(1000 * busy.transfers, 3 * kMillisecondsACopy, 1e-3);
}

TEST_F(Emulated, TimeGpuWorkCountsOverlappingWorkOnce) {
  nqueens::cuda::Mirror<int> values(1);
  nqueens::cuda::Stream outer;
  nqueens::cuda::Stream inner;
  const auto busy = nqueens::cuda::time_gpu_work([&] {
    nqueens::cuda::Event begun;
    outer.enqueue(nqueens::cuda::Activity::transfer, [&] {
      begun.record(outer.handle());
      begun.wait();
      values.upload(inner, std::array{1});
    });
    outer.wait();
  });
  EXPECT_NEAR(1000 * busy.transfers, kMillisecondsACopy, 1e-3);
}

}  // namespace
}  // namespace emulator
