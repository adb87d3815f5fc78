#include "nqueens/conflicts.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <numeric>

#include "host/support/simd.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/populations.hpp"

namespace nqueens {
namespace {

using testing::attacking_pairs;
using testing::random_columns;

TEST(Conflicts, AreTheAttackingPairsOnEverySimdTarget) {
  for (const std::size_t n : {1, 2, 15, 16, 17, 32, 63, 64, 65, 256, 257}) {
    const std::size_t count = n <= 65 ? 1100 : 70;
    const std::vector<std::int64_t> columns = random_columns(count, n);
    const std::vector<std::uint64_t> expected = attacking_pairs(columns, n);
    for (const SimdTarget& target : runnable_simd_targets()) {
      const ForcedSimdTarget forced(target);
      EXPECT_EQ(conflicts({columns.data(), count, n}).conflicts, expected) << n << target.name;
    }
  }
}

TEST(Conflicts, CountEveryPairOfAFullLinePast32Bits) {
  for (const std::size_t n : {64, 65'536, 100'000}) {
    std::vector<int> columns(3 * n);
    std::iota(columns.begin(), columns.begin() + static_cast<int>(n), 0);
    std::iota(columns.rbegin(), columns.rbegin() + static_cast<int>(n), 0);
    EXPECT_EQ(conflicts({columns.data(), 3, n}).conflicts, std::vector(3, n * (n - 1) / 2));
  }
}

TEST(Conflicts, AreTheSameOnAnyNumberOfThreadsAndInAnyOrderInMemory) {
  constexpr std::ptrdiff_t kCount = 70'001;
  constexpr std::ptrdiff_t kN = 8;
  const std::vector<std::int64_t> columns = random_columns(kCount, kN);
  const std::vector<std::uint64_t> expected = attacking_pairs(columns, kN);
  std::vector<std::int16_t> transposed(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i)
    transposed[(i % kN * kCount) + (i / kN)] = static_cast<std::int16_t>(columns[i]);
  const ConflictsOptions on_three{.resources = {.threads = 3}};
  EXPECT_EQ(conflicts({transposed.data(), kCount, kN, 1, kCount}, on_three).conflicts, expected);
  // Backwards, each board is also upside down, which changes no score.
  EXPECT_EQ(conflicts({&columns.back(), kCount, kN, -kN, -1}, on_three).conflicts,
            std::vector(expected.rbegin(), expected.rend()));
}

template <class Column>
void expect_refused(std::size_t n, Column column) {
  std::vector<Column> columns(3 * n);
  columns[(2 * n) + 1] = column;
  EXPECT_THAT([&] { return conflicts({columns.data(), 3, n}); },
              testing::throws_saying<InputError>("board 2 has the queen of row 1 in column " +
                                                 std::to_string(column) + ","));
}

TEST(Conflicts, RefuseAQueenOffItsBoardEvenIfItsLowBitsAreOnIt) {
  expect_refused<std::uint8_t>(32, 32);
  expect_refused<std::int8_t>(256, -1);
  expect_refused<std::int8_t>(300, -128);
  expect_refused<std::int16_t>(9, 256);
  expect_refused<std::int16_t>(65'536, -1);
  expect_refused<std::int64_t>(32, std::int64_t{1} << 32);
  expect_refused<std::int64_t>(8, std::numeric_limits<std::int64_t>::min());
  expect_refused<std::uint64_t>(8, std::numeric_limits<std::uint64_t>::max());
}

TEST(Conflicts, OfNoBoardsAreNoneAndAStopGivesNone) {
  const std::vector<int> columns{0, 1};
  EXPECT_TRUE(conflicts({columns.data(), 0, 2}).complete);
  EXPECT_THAT([&] { return conflicts({columns.data(), 1, 0}); },
              testing::throws_saying<InputError>("N must be from 1"));
  std::stop_source stop;  // NOLINT(misc-const-correctness): the standard's method is not const.
  stop.request_stop();
  const ConflictsResult stopped =
      conflicts({columns.data(), 1, 2}, {.control = {.stop = stop.get_token()}});
  EXPECT_FALSE(stopped.complete);
  EXPECT_THAT(stopped.conflicts, ::testing::IsEmpty());
}

}  // namespace
}  // namespace nqueens
