// The backtrack kernel under each set of rules, narrow and wide.
#include <gtest/gtest.h>

#include "cuda/runtime/devices.hpp"
#include "host/board/rules.hpp"
#include "host/engines/backtrack/gpu_check.hpp"
#include "nqueens/count.hpp"
#include "tests/helpers/oracles.hpp"

namespace nqueens {
namespace {

class RulesOnGpu : public ::testing::Test {
 protected:
  void SetUp() override {
    const GpuList visible = cuda::visible_gpus();
    if (visible.gpus.empty()) GTEST_SKIP() << visible.why_none;
  }

  static void expect_as_on_cpu(const Board& board, CountOptions options = {}) {
    options.resources.backend = Backend::cpu;
    const Uint128 expected = count(board, options).total;
    options.resources.backend = Backend::cuda;
    EXPECT_GT(expected, 0);
    EXPECT_EQ(count(board, options).total, expected) << describe(board);
  }
};

TEST_F(RulesOnGpu, CountAsTheCpuDoes) {
  for (const RuleSet rules : selectable_rules()) {
    const int size = rules == RuleSet::semiqueen || rules == RuleSet::toroidal_semiqueen ? 7 : 11;
    expect_as_on_cpu({size, size, size, {}, {}, rules}, {.engine = Engine::backtrack});
    expect_as_on_cpu({8, 8, 4, {{2, 3}}, {{0, 0}}, rules});
  }
  for (const int size : {14, 15})
    expect_as_on_cpu(Board::square(size), {.symmetry = Rotation::half_turn});
  expect_as_on_cpu({64, 64, 2});
  expect_as_on_cpu(testing::sparse_board(37, RuleSet::toroidal, 1));
}

TEST_F(RulesOnGpu, PassTheDeviceCheckAtAnyWidth) {
  for (std::size_t i = 0; i < kPieces.size(); ++i) {
    for (const int width : {5, 15, 32, kPieces.at(i).max_side})
      EXPECT_NO_THROW(static_cast<void>(backtrack::checked_counters(
          0, {static_cast<RuleSet>(i), static_cast<std::uint8_t>(width)})));
  }
}

}  // namespace
}  // namespace nqueens
