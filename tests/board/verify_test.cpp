#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"

namespace nqueens {
namespace {

using ::testing::ElementsAre;

std::vector<Attack> attacks_by_brute_force(const std::vector<int>& columns) {
  std::vector<Attack> attacks;
  for (int a = 0; std::cmp_less(a, columns.size()); ++a) {
    for (int b = a + 1; std::cmp_less(b, columns.size()); ++b) {
      if (columns[a] == kNoQueen || columns[b] == kNoQueen) continue;
      const Attack pair{{a, columns[a]}, {b, columns[b]}};
      const int step = columns[b] - columns[a];
      if (step == 0) attacks.push_back({pair.first, pair.second, AttackLine::column});
      if (step == a - b) attacks.push_back({pair.first, pair.second, AttackLine::rising_diagonal});
      if (step == b - a) attacks.push_back({pair.first, pair.second, AttackLine::falling_diagonal});
    }
  }
  return attacks;
}

TEST(Verify, NamesEveryAttackingPairAndItsLine) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int trial = 0; trial < 2000; ++trial) {
    const Board board{1 + (trial % 12), 1 + (trial % 7)};
    std::vector<int> columns(board.rows);
    for (int& column : columns) column = static_cast<int>(random() % (board.columns + 1)) - 1;
    const Verdict verdict = verify(board, {columns, board.columns});
    ASSERT_EQ(verdict.attacks, attacks_by_brute_force(columns));
    ASSERT_FALSE(verdict.has_more);
  }
}

TEST(Verify, CutsALongListOfFaultsShort) {
  constexpr int kSize = 1'000'000;
  const Verdict verdict = verify({kSize, kSize}, {kSize, kSize, [](int row) { return row; }});
  EXPECT_EQ(verdict.attacks.size(), kMaxFaults);
  EXPECT_TRUE(verdict.has_more);
}

TEST(Verify, ChecksAPlacementAgainstItsBoard) {
  const Placement placement({1, 3, 0, 2}, 4);
  EXPECT_TRUE(verify({4, 4, {}, {{0, 1}}, {{0, 0}}}, placement).valid());
  EXPECT_THAT(verify({4, 4, {}, {{0, 2}}}, placement).missing_fixed, ElementsAre(Square{0, 2}));
  EXPECT_THAT(verify({4, 4, {}, {}, {{2, 0}}}, placement).on_blocked, ElementsAre(Square{2, 0}));
  EXPECT_FALSE(verify({4, 4, 3}, placement).valid());
  EXPECT_FALSE(verify({4, 4}, {{1, 3, kNoQueen, 2}, 4}).valid());
  EXPECT_THAT([&] { return verify({5, 5}, placement); },
              testing::throws_saying<InputError>("4x4", "5x5"));
  EXPECT_THAT([] { return verify({2, 2}, {{0, 2}, 2}); },
              testing::throws_saying<InputError>("(1, 2) is off"));
}

}  // namespace
}  // namespace nqueens
