#include "nqueens/evolution.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stop_token>

#include "host/support/stop.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/runs.hpp"

namespace nqueens {
namespace {

TEST(Evolution, IsTheRunOfEvolveHoweverItIsStepped) {
  for (const int n : {7, 33, 300}) {
    for (const Operators& operators : testing::every_operator()) {
      const EvolveOptions options{.scale = {.population = 12, .generations = 7},
                                  .operators = operators,
                                  .islands = 2,
                                  .migration_interval = 3,
                                  .keep_going = true};
      EXPECT_EQ(testing::stepped_history(n, options), testing::history(n, options)) << n;
    }
  }
}

TEST(Evolution, GoesOnAfterAStopAtAnyMoment) {
  const EvolveOptions options{.scale = {.population = 140'000}};  // More than one piece.
  Evolution straight(32, options);
  ASSERT_TRUE(straight.step(6));
  Evolution stopped(32, options);
  std::stop_source at_once;  // NOLINT(misc-const-correctness): the standard's method is not const.
  at_once.request_stop();
  EXPECT_FALSE(stopped.step(1, {.stop = at_once.get_token()}));
  EXPECT_EQ(stopped.result().outcome, EvolveOutcome::stopped);
  for (double seconds = 1e-3; stopped.result().generation < 6;) {
    const TimedStop stop({}, seconds);
    seconds *= stopped.step(1, {.stop = stop.token()}) ? 0.5 : 1.5;
  }
  EXPECT_EQ(stopped.population(), straight.population());
}

TEST(Evolution, ScoresAndBreedsFromThePopulationThatItIsGiven) {
  Evolution evolution(
      20, {.scale = {.population = 5}, .operators = {.mutation_probability = 0, .elitism = false}});
  const std::vector<std::uint32_t> solution = evolve(20, {.scale = {.local_search = 200}}).best;
  std::vector<std::uint32_t> copies;
  for (int copy = 0; copy < 5; ++copy)
    copies.insert(copies.end(), solution.begin(), solution.end());
  evolution.set_population({copies.data(), 5, 20});
  EXPECT_EQ(evolution.result().outcome, EvolveOutcome::solved);
  EXPECT_EQ(evolution.result().best, solution);
  EXPECT_EQ(evolution.result().mean_fitness, 1);
  evolution.step(3);
  EXPECT_EQ(evolution.result().generation, 3U);
  EXPECT_EQ(evolution.population(), copies);
}

TEST(Evolution, KeepsItsPopulationIfTheLastBoardOfAnotherIsBad) {
  constexpr std::size_t kBoards = 300'000;
  Evolution evolution(4, {.scale = {.population = kBoards}});
  const std::vector<std::uint32_t> before = evolution.population();
  std::vector<std::uint32_t> boards(before.rbegin(), before.rend());
  const auto setting = [&](std::size_t count) {
    return [&, count] { evolution.set_population({boards.data(), count, 4}); };
  };
  EXPECT_THAT(setting(9), testing::throws_saying<InputError>("300000 boards of N=4, not 9"));
  boards.back() = boards[boards.size() - 2];
  EXPECT_THAT(setting(kBoards), testing::throws_saying<InputError>("board 299999", "permutations"));
  boards.back() = 4;
  EXPECT_THAT(setting(kBoards), testing::throws_saying<InputError>("board 299999", "column 4"));
  EXPECT_EQ(evolution.population(), before);
}

TEST(Evolution, FollowsItsNewOperators) {
  const EvolveOptions wanted{
      .scale = {.tournament = 3, .generations = 4, .local_search = 5},
      .operators = {.mutation = Mutation::conflict, .crossover = Crossover::order},
      .keep_going = true};
  Evolution steered(40);
  steered.step(0);
  EXPECT_THROW(steered.steer({.operators = {.cuts = 40}}), InputError);
  steered.steer(wanted);
  steered.step(4);
  EXPECT_EQ(steered.result().mean_fitness, evolve(40, wanted).mean_fitness);
  EXPECT_EQ(steered.result().trials, evolve(40, wanted).trials);
}

TEST(Evolution, RefusesWhatItCannotHonour) {
  EXPECT_THROW(Evolution(8, {.checkpoint = "run"}), InputError);
  EXPECT_THROW(Evolution(8, {.time_limit_seconds = 1}), InputError);
  EXPECT_THROW(Evolution(0), InputError);
  EXPECT_THROW(Evolution(8).step(std::uint64_t{1} << 32), InputError);
}

}  // namespace
}  // namespace nqueens
