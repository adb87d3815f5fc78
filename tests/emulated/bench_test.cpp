// bench, selftest, the meter and NVTX on emulated GPUs.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "cuda/runtime/gpu_timer.hpp"
#include "cuda/runtime/transfer.hpp"
#include "host/diagnose/bench/timer.hpp"
#include "nqueens/selftest.hpp"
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

TEST_F(BenchProgram, QuickRunsEveryWorkOnEachGpuAndOnAllButShowsNoTimeForThem) {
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
  EXPECT_EQ(checked.size(), 6U * 3);
}

TEST_F(BenchProgram, SaysWhyAGpuIsMissing) {
  const std::string bench = " nqueens-emulated bench --time-limit 0.01";
  EXPECT_THAT(shell("NQUEENS_EMULATED_DRIVER=too-old" + bench).out, HasSubstr("update the driver"));
  EXPECT_THAT(shell("NQUEENS_EMULATED_FAULT=no-code" + bench).out,
              HasSubstr("refused: cannot load the kernel: this build has no code"));
}

TEST_F(Emulated, ABenchFailsOnAGpuThatBeginsToLie) {
  const auto job = nqueens::benchmarking::generation_job(8, 20, 1, {});
  reset({.devices = {small(t4(), Fault::wrong_result)}});
  EXPECT_THROW(static_cast<void>(JobTimer(*job, "job", {}).time(first_gpu(), one_thread(), {})),
               nqueens::MachineError);
}

TEST_F(Emulated, AGpusSampleOfACountAgreesWithItsOwnRecount) {
  reset({.devices = {small(t4())}});
  const auto job = nqueens::benchmarking::count_job(nqueens::Engine::backtrack, 10, 0.3, {});
  const auto timing = JobTimer(*job, "job", {}).time(first_gpu(), first_gpu(), {}).value();
  EXPECT_LT(timing.jobs_a_run, 1);
  EXPECT_GE(timing.gpu.value().start_up, 7);
}

// By the emulator's clock, which counts launches and copies.
TEST_F(Emulated, TheMeterTellsKernelsFromTransfersAndSeesOnlyItsOwnWork) {
  const auto job = nqueens::benchmarking::generation_job(8, 20, 1, {});
  const auto trial = job->set_up(first_gpu());
  trial->prepare();
  const Activity before = activity(0);
  const nqueens::cuda::BusySeconds busy = nqueens::cuda::time_gpu_work([&] { trial->run(3); });
  const Activity after = activity(0);
  EXPECT_EQ(after.launches - before.launches, 6U);
  EXPECT_NEAR(1000 * busy.kernels, 6 * kMillisecondsALaunch, 1e-3);
  EXPECT_EQ(after.copies - before.copies, 3U);
  EXPECT_NEAR(1000 * busy.transfers, 3 * kMillisecondsACopy, 1e-3);
}

TEST_F(Emulated, TheMeterCountsOverlappingWorkOnce) {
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

TEST_F(Emulated, SelftestPassesASoundGpuAndNamesOneThatLies) {
  reset({.devices = {small(t4()), small(t4(), Fault::wrong_result)}});
  const nqueens::SelftestResult result = nqueens::selftest();
  EXPECT_TRUE(result.complete);
  std::multiset<std::string> places;
  for (const auto& [place, name, failure] : result.checks) {
    EXPECT_EQ(failure.empty(), !place.starts_with("GPU 1")) << place << name << failure;
    places.insert(place);
  }
  EXPECT_EQ(places.count("GPU 0 (emulated T4)"), 6U);
  EXPECT_EQ(places.count("GPU 1 (emulated T4)"), 6U);
}

TEST_F(Emulated, AFailedSelftestIsExit1) {
  const auto outcome = shell("NQUEENS_EMULATED_FAULT=no-code nqueens-emulated selftest");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("FAILED  GPU 0"));
}

TEST_F(Emulated, AProfilerSeesEachStageBeginAndEnd) {
  const std::string log =
      shell("NVTX_INJECTION64_PATH='" NQUEENS_NVTX_LISTENER
            "' NQUEENS_EMULATED_CARD=t4 sh -c '"
            "nqueens-emulated count 6 --backend cuda && nqueens-emulated devices' 2>&1")
          .out;
  for (const char* stage :
       {"start and check the GPU", "backtrack: prefixes", "backtrack: search", "join: grow parts",
        "join: write keys", "join: bucket", "join: match", "evolve: populate", "evolve: breed",
        "evolve: fitness", "evolve: survive", "evolve: census"}) {
    EXPECT_THAT(log, HasSubstr(std::string("range ") + stage + '\n'));
  }
  const auto lines_with = [&](std::string_view part) {
    int found = 0;
    for (auto at = log.find(part); at != std::string::npos; at = log.find(part, at + 1)) ++found;
    return found;
  };
  EXPECT_EQ(lines_with("range "), lines_with("end\n"));
}

}  // namespace
}  // namespace emulator
