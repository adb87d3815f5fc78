#include "host/count/run.hpp"

#include <gtest/gtest.h>

#include <array>
#include <thread>

#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

WorkTotals run_on_three_threads(const CountBatch& count_batch) {
  return run_plan({.workers = cpu_workers(3, [&] { return count_batch; }), .cpu_recheck = {}},
                  std::array{UnitRange{0, 1000}}, {});
}

TEST(RunPlan, SumsPast64Bits) {
  const WorkTotals totals = run_on_three_threads([](UnitRange batch, const std::stop_token&) {
    return Uint128{batch.size} * 10'000'000'000'000'000'000ULL;
  });
  EXPECT_EQ(totals.units, 1000U);
  EXPECT_EQ(to_string(totals.solutions), "10000000000000000000000");
}

TEST(RunPlan, AllWorkersStopWhenACpuThreadFails) {
  const auto count_batch = [](UnitRange batch, const std::stop_token& stop) -> Uint128 {
    if (batch.first == 2) throw MachineError("fault");
    while (!stop.stop_requested()) std::this_thread::yield();
    return 0;
  };
  EXPECT_THROW(static_cast<void>(run_on_three_threads(count_batch)), MachineError);
}

}  // namespace
}  // namespace nqueens
