// Boards, many solutions, starts, restarts, budgets and the measures of variety.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/runs.hpp"

namespace nqueens {
namespace {

using Columns = std::vector<std::uint32_t>;

std::multiset<Columns> boards_in(const Columns& columns, int n) {
  std::multiset<Columns> boards;
  for (auto first = columns.begin(); first != columns.end(); first += n)
    boards.emplace(first, first + n);
  return boards;
}

std::multiset<Columns> listed(const Board& board) {
  std::multiset<Columns> all;
  list(board, [&](std::span<const int> each) { all.emplace(each.begin(), each.end()); });
  return all;
}

Board nauck() { return {8, 8, {}, {{3, 1}, {4, 3}}}; }

TEST(Exploring, TheDefaultLimitGrowsWithNExceptForARunThatKeepsGoing) {
  EXPECT_EQ(evolve(1000).outcome, EvolveOutcome::solved);
  EXPECT_EQ(evolve(9, {.keep_going = true}).generation, 1000U);
  const Operators idle{.mutation_probability = 0, .crossover_probability = 0};
  EXPECT_EQ(evolve(30, {.scale = {.population = 5}, .operators = idle}).generation, 30'000U);
}

TEST(Exploring, ConflictMutationSolvesAThousandQueensQuickly) {
  EXPECT_EQ(evolve(1000, {.scale = {.max_evaluations = 100'000},
                          .operators = {.mutation = Mutation::conflict}})
                .outcome,
            EvolveOutcome::solved);
}

TEST(Exploring, CollectsExactlyTheSolutionsOfABoardWithAnyOperators) {
  const Board blocked{7, 7, {}, {{0, 2}}, {{1, 0}, {3, 3}, {6, 6}}};
  for (const Board& board : {Board::square(6), nauck(), blocked}) {
    const std::multiset<Columns> all = listed(board);
    ASSERT_GT(all.size(), 1U);
    for (const Operators& operators : testing::every_operator()) {
      const EvolveResult result = evolve(board, {.operators = operators, .solutions = all.size()});
      EXPECT_EQ(result.outcome, EvolveOutcome::solved);
      EXPECT_EQ(boards_in(result.solutions, board.rows), all);
    }
  }
}

TEST(Exploring, GivesUpWhenNoNewSolutionComes) {
  const EvolveResult result = evolve(6, {.solutions = 5});
  EXPECT_EQ(result.outcome, EvolveOutcome::generations);
  EXPECT_EQ(boards_in(result.solutions, 6), listed(Board::square(6)));
  EXPECT_GE(result.generation, 6000U);
}

TEST(Exploring, EveryBoardKeepsTheFixedQueens) {
  for (const Operators& operators : testing::every_operator()) {
    Evolution evolution(Board{40, 40, {}, {{3, 1}, {39, 0}}},
                        {.scale = {.population = 20, .local_search = 50}, .operators = operators});
    evolution.step(3);
    for (const Columns& board : boards_in(evolution.population(), 40))
      ASSERT_EQ(std::pair(board[3], board[39]), std::pair(1U, 0U));
  }
}

TEST(Exploring, TakesFullAndHopelessBoardsAndRefusesOtherShapes) {
  EXPECT_EQ(evolve(Board{4, 4, {}, {{0, 1}, {1, 3}, {2, 0}, {3, 2}}}).best, (Columns{1, 3, 0, 2}));
  EXPECT_EQ(evolve(Board{4, 4, {}, {{0, 0}}}).outcome, EvolveOutcome::impossible);
  for (const Board& board : {Board{6, 10}, {8, 8, 5}, {10'001, 10'001, {}, {{0, 0}}}})
    EXPECT_THAT([&] { return evolve(board); }, testing::throws_saying<InputError>("N x N"));
}

TEST(Exploring, TheStartIsDealtToTheIslands) {
  const Columns start{0, 1, 2, 3, 4, 4, 3, 2, 1, 0, 1, 0, 2, 3, 4};
  Evolution evolution(5, {.scale = {.population = 5}, .islands = 2, .start = start});
  Columns expected = Evolution(5, {.scale = {.population = 5}, .islands = 2}).population();
  std::copy_n(start.data(), 5, expected.data());
  std::copy_n(&start[5], 5, &expected[25]);
  std::copy_n(&start[10], 5, &expected[5]);
  EXPECT_EQ(evolution.population(), expected);
  EXPECT_EQ(evolve(300, {.start = evolve(300, {.scale = {.local_search = 9999}}).best}).generation,
            0U);
  const auto starting = [](const Board& board, const Columns& columns) {
    return [=] {
      return evolve(board, {.scale = {.population = 2, .tournament = 2}, .start = columns});
    };
  };
  EXPECT_THAT(starting({5, 5}, start), testing::throws_saying<InputError>("3 boards", "only 2"));
  EXPECT_THAT(starting({4, 4}, {0, 1, 2}), testing::throws_saying<InputError>("N=4"));
  EXPECT_THAT(starting({4, 4}, {0, 1, 1, 2}), testing::throws_saying<InputError>("permutations"));
  EXPECT_THAT(starting({4, 4, {}, {{0, 1}}}, {0, 1, 2, 3}),
              testing::throws_saying<InputError>("fixed queen"));
}

TEST(Exploring, AStagnantIslandRestartsAndPaysForIt) {
  std::vector<std::uint64_t> different;
  const EvolveResult result = evolve(
      100,
      {.scale = {.population = 10, .generations = 45},
       .operators = {.mutation_probability = 0, .crossover_probability = 0},
       .on_generation = [&](const Generation& each) { different.push_back(each.distinct_boards); },
       .restart_after = 20});
  EXPECT_EQ(result.evaluations, 10U * (1 + 45 + 2));
  for (const int restart : {21, 42}) {
    EXPECT_EQ(different[restart - 1], 1U);
    EXPECT_GT(different[restart], 1U);
  }
}

TEST(Exploring, ARunEndsWithTheLastGenerationThatFitsItsBudget) {
  for (const std::uint64_t local_search : {0, 7, 500}) {
    EvolveOptions options{
        .scale = {.population = 10, .local_search = local_search, .max_evaluations = 1234},
        .islands = 2,
        .keep_going = true,
        .restart_after = 3};
    const EvolveResult within = evolve(90, options);
    EXPECT_LE(charged_evaluations(within.evaluations, within.trials, 90), 1234);
    options.scale.max_evaluations.reset();
    options.scale.generations = within.generation + 1;
    const EvolveResult past = evolve(90, options);
    EXPECT_GT(charged_evaluations(past.evaluations, past.trials, 90), 1234);
  }
  // No search of a random board ends within 7 trials.
  EXPECT_EQ(evolve(90, {.scale = {.generations = 1, .local_search = 7}}).trials, 700U);
  EXPECT_EQ(evolve(500, {.scale = {.max_evaluations = 999}}).outcome, EvolveOutcome::evaluations);
  EXPECT_THAT([] { return evolve(8, {.scale = {.max_evaluations = 99}}); },
              testing::throws_saying<InputError>("100", "99"));
}

TEST(Exploring, EntropyAndDifferentBoardsAreThoseOfTheDefinition) {
  for (const int n : {5, 33, 300}) {
    for (const std::uint64_t generations : {0, 3, 40}) {
      Generation last;
      Evolution evolution(n, {.scale = {.population = 60},
                              .islands = 2,
                              .migration_interval = 99,
                              .on_generation = [&](const Generation& each) { last = each; }});
      evolution.step(generations);
      const Columns all = evolution.population();
      std::set<std::pair<std::size_t, Columns>> different;
      std::map<std::array<std::size_t, 3>, double> shares;
      for (std::size_t board = 0; board < 120; ++board) {
        different.emplace(board / 60, Columns(&all[board * n], &all[board * n] + n));
        for (std::size_t row = 0; std::cmp_less(row, n); ++row)
          shares[{board / 60, row, all[(board * n) + row]}] += 1.0 / 60;
      }
      double entropy = 0;
      for (const auto& [gene, share] : shares) entropy -= share * std::log2(share) / (2 * n);
      EXPECT_EQ(last.distinct_boards, different.size());
      EXPECT_NEAR(last.entropy, entropy, 1e-6);
    }
  }
}

TEST(Exploring, WithoutClonesEveryBoardDiffersOnAnyThreads) {
  EvolveOptions options{.scale = {.population = 30'000, .generations = 25},
                        .keep_going = true,
                        .resources = {Backend::cpu, 1},
                        .clones = false};
  const std::string expected = testing::history(16, options);
  EXPECT_THAT(expected, ::testing::ContainsRegex("\n25,[^\n]*,30000\n"));
  options.resources.threads = 3;
  EXPECT_EQ(testing::history(16, options), expected);
}

}  // namespace
}  // namespace nqueens
