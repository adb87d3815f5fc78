// The CPU join against the published counts, and unit by unit against the backtrack engine.
#include <gtest/gtest.h>

#include <bit>
#include <utility>

#include "host/engines/join/cpu_join.hpp"
#include "host/engines/join/units.hpp"
#include "host/support/simd.hpp"
#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/joins.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::join {
namespace {

using testing::count_by_backtracking;
using testing::expect_published_count;

void expect_published_within(int n, detail::JoinLimits limits) {
  const Units units(n);
  EXPECT_EQ(CpuJoin(units.row_sets(), limits).count(units, {0, units.size()}), published::kAll[n])
      << "N=" << n << ", " << limits.bytes << " bytes, blocks of " << limits.block_keys;
}

CountOptions by_join() { return {.engine = Engine::join, .resources = {Backend::cpu}}; }

TEST(Join, GivesThePublishedCountsUpTo16) {
  for (int n = 1; n <= 16; ++n) expect_published_count(n, by_join());
  EXPECT_EQ(count(12, {.engine = Engine::join, .unique = true}).unique, published::kUnique[12]);
}

TEST(Join, GivesThePublishedCountsOfLargeBoards) {
  for (int n = 17; n <= 19; ++n) expect_published_count(n, by_join());
}

// About a minute on two cores: run it with --gtest_also_run_disabled_tests.
TEST(Join, DISABLED_GivesThePublishedCountOf20) { expect_published_count(20, by_join()); }

TEST(Join, IsTheSameOnEverySimdTargetInSlicesAndInSmallBlocks) {
  ASSERT_FALSE(runnable_simd_targets().empty());
  for (const SimdTarget& target : runnable_simd_targets()) {
    SCOPED_TRACE(target.name);
    const ForcedSimdTarget forced(target);
    for (int n = 1; n <= 13; ++n) {
      expect_published_within(n, {.bytes = 1});
      expect_published_within(n, {.block_keys = 1});
      expect_published_within(n, {.bytes = 10'000, .block_keys = 5});
    }
    expect_published_within(14, {.block_keys = 32});
  }
}

TEST(Join, WideKeysAreTheSameOnEverySimdTargetInSlicesAndInSmallBlocks) {
  ASSERT_FALSE(runnable_simd_targets().empty());
  const Units units(20);
  const UnitRange sample{0, 3};
  // SampledUnitsOfLargeBoardsAgreeWithBacktracking checks these three units independently.
  const Uint128 expected = CpuJoin(units.row_sets()).count(units, sample);
  ASSERT_GT(expected, 0);
  ASSERT_NE(units[0].join.key_bits >> 32, 0U) << "the keys must need the high word";
  for (const SimdTarget& target : runnable_simd_targets()) {
    const ForcedSimdTarget forced(target);
    for (const detail::JoinLimits limits :
         {detail::JoinLimits{}, {.bytes = 1'000'000}, {.block_keys = 24}}) {
      EXPECT_EQ(CpuJoin(units.row_sets(), limits).count(units, sample), expected) << target.name;
    }
  }
}

TEST(Join, EveryUnitOfSmallBoardsAgreesWithBacktracking) {
  for (int n = 1; n <= 12; ++n) {
    const Units units(n);
    CpuJoin joiner(units.row_sets());
    for (std::uint64_t number = 0; number < units.size(); ++number) {
      ASSERT_EQ(joiner.count(units[number].join), count_by_backtracking(units, units[number]))
          << "N=" << n << ", unit " << number;
    }
  }
}

TEST(Join, SampledUnitsOfLargeBoardsAgreeWithBacktracking) {
  for (const auto& [n, samples] : {std::pair{20, 3U}, {21, 3U}, {22, 2U}}) {
    const Units units(n);
    for (std::uint64_t number = 0, with_solutions = 0; with_solutions < samples; ++number) {
      const Uint128 pairs = CpuJoin(units.row_sets()).count(units[number].join);
      with_solutions += pairs > 0 ? 1 : 0;
      ASSERT_EQ(pairs, count_by_backtracking(units, units[number])) << "N=" << n;
    }
  }
}

TEST(Join, SlicesOfLargeBoardsWithTheWidestKeysAgreeWithBacktracking) {
  for (const int n : {27, 28, 32}) {
    const Units units(n);
    const Unit unit = testing::widest_slice(units);
    EXPECT_EQ(CpuJoin(units.row_sets()).count(unit.join), count_by_backtracking(units, unit)) << n;
  }
}

TEST(Join, KeysOfTheLargestBoardsHaveAtMost2NMinus4Bits) {
  for (const int n : {31, 32}) {
    const Units units(n);
    for (std::uint64_t number = 0; number < 20'000; ++number) {
      ASSERT_LE(std::bit_width(units[number].join.key_bits), (2 * n) - 4) << number;
    }
  }
}

TEST(Join, StopsInTheMiddleOfAUnitAndAddsNothingFromIt) {
  for (const int n : {28, 32}) {
    std::stop_source stop;
    CountOptions options = by_join();
    options.memory = 200'000'000;
    options.control = {.on_progress = [&](const Progress&) { stop.request_stop(); },
                       .stop = stop.get_token()};
    const CountResult result = count(n, options);
    EXPECT_EQ(result.units_done, 0U);
    EXPECT_EQ(result.total, 0);
  }
}

TEST(Join, TheProgramTakesABudget) {
  EXPECT_EQ(testing::shell("nqueens count 14 --engine join --memory 64K").out, "365596\n");
  for (const char* size : {"0", "-1G", "lots", "4X", "1e30", "''"}) {
    testing::expect_failure(std::string("nqueens count 8 --memory ") + size + " --engine join", 2,
                            {"--memory"});
  }
}

}  // namespace
}  // namespace nqueens::join
