#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"

namespace nqueens {
namespace {

using Kind = TraceStep::Kind;

std::map<Kind, int> tally(int n, const TraceOptions& options = {}) {
  std::map<Kind, int> steps;
  EXPECT_TRUE(trace(n, [&](const TraceStep& step) { ++steps[step.kind]; }, options));
  return steps;
}

TEST(Trace, WalksTheTreeThatTheSummaryCounts) {
  for (int n = 1; n <= 8; ++n) {
    std::vector<Uint128> levels(n + 1);
    levels[0] = 1;
    Uint128 tries = 0;
    std::vector<int> columns;
    trace(n, [&](const TraceStep& step) {
      tries += step.kind == Kind::placed || step.kind == Kind::rejected ? 1 : 0;
      if (step.kind == Kind::placed) ++levels[step.square.row + 1];
      if (step.kind == Kind::placed) columns.push_back(step.square.column);
      if (step.kind == Kind::retreated) columns.pop_back();
      EXPECT_EQ(step.reason.has_value(), step.kind == Kind::rejected);
      if (!step.reason) return;
      std::vector<int> with_rejected = columns;
      with_rejected.push_back(step.square.column);
      EXPECT_EQ(verify({step.square.row + 1, n}, {with_rejected, n}).attacks.at(0), step.reason);
    });
    const SearchSummary summary = summarise_search(n);
    EXPECT_EQ(summary.nodes_per_level, levels);
    EXPECT_EQ(summary.tries, tries);
    EXPECT_TRUE(columns.empty());
  }
}

TEST(Trace, ComparesEightQueensWithBruteForce) {
  const SearchSummary eight = summarise_search(8);
  EXPECT_EQ(eight.ordered_layouts, "178462987637760");
  EXPECT_EQ(eight.first_squares, 10);
  EXPECT_EQ(eight.most_safe_squares, 42);
  EXPECT_EQ(eight.reduced_layouts, "1359707731200");
  EXPECT_EQ(eight.one_in_each_row, "16777216");
  EXPECT_EQ(eight.permutations, "40320");
  EXPECT_EQ(eight.nodes, 2057);
  EXPECT_EQ(eight.unique, 12);
}

TEST(Trace, GivesThePublishedLevelsOfLargeBoards) {
  const SearchSummary summary = summarise_search(16, {Backend::cpu});
  EXPECT_THAT(summary.nodes_per_level, ::testing::ElementsAreArray(published::kLevelsOf16));
  EXPECT_EQ(summary.one_in_each_row, to_string(Uint128{1} << 64));
}

TEST(Trace, CanEndAtADepthOrAtTheFirstSolution) {
  EXPECT_EQ(tally(8)[Kind::solved], 92);
  EXPECT_EQ(tally(8, {.first_only = true})[Kind::solved], 1);
  EXPECT_EQ(tally(8, {.first_only = true})[Kind::placed], 113);
  EXPECT_EQ(tally(8, {.depth = 2}),
            (std::map<Kind, int>{{Kind::rejected, 22}, {Kind::placed, 50}, {Kind::retreated, 50}}));
}

}  // namespace
}  // namespace nqueens
