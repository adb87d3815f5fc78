// The join on emulated machines: small cards, several cards, and cards that fail.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>

#include "cuda/join/table_plan.cuh"
#include "host/engines/join/cpu_join.hpp"
#include "host/engines/join/gpu_check.hpp"
#include "host/engines/join/gpu_join.hpp"
#include "nqueens/errors.hpp"
#include "tests/emulated/fixture.hpp"
#include "tests/helpers/counts.hpp"

namespace emulator {
namespace {

using nqueens::Backend;
using nqueens::CountOptions;
using nqueens::Engine;
using nqueens::MachineError;
using nqueens::join::CpuJoin;
using nqueens::join::GpuJoin;
using nqueens::testing::throws_saying;

CountOptions join_on_cuda() { return {.engine = Engine::join, .resources = {Backend::cuda}}; }

TEST_F(Emulated, JoinRunsOnEveryCardAtOnceAndFreesItsMemory) {
  reset({.devices = {small(t4()), small(rtx4090()), small(h100())}});
  nqueens::testing::expect_published_count(10, join_on_cuda());
  for (int device = 0; device < 3; ++device) EXPECT_EQ(activity(device).allocated_bytes, 0U);
}

TEST_F(Emulated, JoinTablesFitEveryCardAtEveryKeyWidth) {
  using namespace nqueens::cuda;  // NOLINT(google-build-using-namespace)
  for (const Profile& card : {t4(), rtx4090(), h100()}) {
    const std::size_t shared = card.shared_per_multiprocessor - card.shared_reserved_per_block;
    for (int bits = 0; bits <= nqueens::detail::kMaxKeyBits; ++bits) {
      for (int common = 0; common <= bits / 2; ++common) {
        const TablePlan plan(TableCapacity(shared), bits, (Key{1} << common) - 1, common);
        ASSERT_LE(kBytesBeforeTables + (plan.rows() * kRowBytes), shared);
        const int covered = (plan.tables * plan.bits) + plan.wider;
        ASSERT_GE(covered, bits - std::popcount(plan.squeezed));
        ASSERT_LT(covered, 64);
        ASSERT_LT(plan.wider, plan.tables);
        ASSERT_LE(plan.tables, kMaxTables);
      }
    }
  }
}

TEST_F(Emulated, JoinPausesBetweenLaunchesAndKeepsToItsBudget) {
  const nqueens::join::Units units(18);
  const nqueens::Uint128 expected = CpuJoin(units.row_sets()).count(units, {0, 2});
  for (const std::size_t bytes : {500'000, 900'000}) {
    reset({.devices = {small(t4())}});
    EXPECT_EQ(GpuJoin(0, units.row_sets(), {.bytes = bytes, .block_keys = 64}).count(units, {0, 2}),
              expected);
    EXPECT_LE(activity(0).peak_bytes, bytes);
    EXPECT_GT(activity(0).peak_bytes, bytes / 4);
  }
}

TEST_F(Emulated, JoinListsStayOnTheDevice) {
  const nqueens::join::Units units(19);
  EXPECT_GT(GpuJoin(0, units.row_sets()).count(units, {0, 2}), 0);
  EXPECT_LT(activity(0).bytes_to_host, 200U);
}

TEST_F(Emulated, AFaultInAJoinNeverBecomesANumber) {
  // Count the self-check's launches, so that faults can be placed both inside it and after it.
  nqueens::join::check_against_cpu(0);
  const auto check_launches = static_cast<int>(activity(0).launches);
  const auto counting = [] { return nqueens::count(10, join_on_cuda()); };
  for (const int good_launches :
       {0, 7, check_launches - 1, check_launches, check_launches + 4, check_launches + 9}) {
    for (const Fault fault : {Fault::lost, Fault::failed_launch}) {
      reset({.devices = {small(t4(), fault, good_launches)}});
      ASSERT_THAT(counting, throws_saying<MachineError>("GPU 0")) << good_launches;
      ASSERT_EQ(activity(0).allocated_bytes, 0U);
    }
  }
  reset({.devices = {small(t4(), Fault::wrong_result)}});
  EXPECT_THAT(counting, throws_saying<MachineError>("GPU 0", "refused"));
}

}  // namespace
}  // namespace emulator
