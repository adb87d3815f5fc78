// The selection operators. Each draws two parents from an island. They use only integers, so that
// every back end chooses the same ones.
#pragma once

#include <algorithm>
#include <span>

#include "host_device/genetic/rules.hpp"

namespace nqueens::genetic {

/// What selection knows of an island's population.
struct IslandScores {
  const Conflicts* conflicts = nullptr;
  Conflicts fewest = 0;  ///< Only roulette needs it.
};

inline bool needs_fewest_conflicts(std::span<const Rules> islands) {
  return std::ranges::count(islands, Selection::roulette, &Rules::selection) > 0;
}

/// Indices into the island's population.
struct Parents {
  Index first = 0;
  Index second = 0;
};

/// `condition ? yes : no`. GCC turns that into a branch, which random scores make unpredictable.
template <class Whole>
constexpr Whole choose(bool condition, Whole yes, Whole no) {
  return no ^ ((yes ^ no) & (0 - Whole{condition}));
}

/// Keeps the best two distinct entrants of a tournament. The earlier one wins a tie.
template <class Score>
constexpr void enter_tournament(Index entrant, Score own_score, Index& winner, Index& runner_up,
                                Score& best_score, Score& second_score) {
  // A second draw of the winner gets the worst possible score, so that it is not also runner-up.
  const Score score = own_score | (entrant == winner ? ~Score{0} : 0);
  runner_up = choose(score < best_score, winner, choose(score < second_score, entrant, runner_up));
  winner = choose(score < best_score, entrant, winner);
  second_score =
      choose(score < best_score, best_score, choose(score < second_score, score, second_score));
  best_score = choose(score < best_score, score, best_score);
}

/// Draws the entrants with replacement.
template <class Random>
NQUEENS_HOST_DEVICE Parents tournament_selection(const Layout& layout, IslandScores scores,
                                                 Random& random) {
  Index winner = random.below(layout.population);
  Index runner_up = winner;
  Conflicts best_score = scores.conflicts[winner];
  Conflicts second_score = ~Conflicts{0};
  NQUEENS_ROLLED_ON_DEVICE
  for (Index draw = 1; draw < layout.tournament; ++draw) {
    const Index entrant = random.below(layout.population);
    enter_tournament(entrant, scores.conflicts[entrant], winner, runner_up, best_score,
                     second_score);
  }
  return {winner, runner_up};
}

/// Each parent's chance is in proportion to its fitness. By stochastic acceptance (Lipowski and
/// Lipowska, 2012), a uniform draw is accepted with probability fitness / the best fitness, which
/// is (1 + fewest) / (1 + conflicts). So no running total of the fitnesses is needed.
template <class Random>
NQUEENS_HOST_DEVICE Parents roulette_selection(const Layout& layout, IslandScores scores,
                                               Random& random) {
  const auto spin = [&] {
    while (true) {
      const Index drawn = random.below(layout.population);
      // `below` takes a 32-bit bound, so the odds are capped. Reaching the cap takes 2^32
      // conflicts, which needs N above 92,000.
      const auto odds = std::min(scores.conflicts[drawn] + 1, Conflicts{~Index{0}});
      if (random.below(static_cast<Index>(odds)) <= scores.fewest) return drawn;
    }
  };
  const Index first = spin();
  return {first, spin()};
}

/// Linear ranking: of P boards, the k-th worst has the chance (2k - 1) / P^2, and tied boards share
/// their chances equally. Taking the better of two uniform draws gives exactly these chances, with
/// no sort.
template <class Random>
NQUEENS_HOST_DEVICE Parents rank_selection(const Layout& layout, IslandScores scores,
                                           Random& random) {
  const auto better_of_two = [&] {
    const Index one = random.below(layout.population);
    const Index other = random.below(layout.population);
    return scores.conflicts[other] < scores.conflicts[one] ? other : one;
  };
  const Index first = better_of_two();
  return {first, better_of_two()};
}

}  // namespace nqueens::genetic
