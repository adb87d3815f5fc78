// Local search by conflict-directed swaps. It visits the attacked queens in row order, wrapping
// round. Each tries exchanging columns with consecutive rows, starting at a random one, and takes
// the first exchange that lowers the conflicts. Each try is one trial. A team can make all of a
// visit's trials at once and still choose the exchange that one thread would.
#pragma once

#include <algorithm>
#include <cstdint>

#include "host_device/genetic/diagonals.hpp"
#include "host_device/genetic/rules.hpp"
#include "host_device/genetic/team.hpp"

namespace nqueens::genetic {

inline constexpr Index kPartnersPerVisit = 32;

/// A search usually ends by itself after some dozens of trials for each queen.
inline constexpr std::uint64_t kLikelyTrialsPerQueen = 32;

/// Estimates the trials that a search will really make, for sizing work.
constexpr std::uint64_t likely_trials(std::uint64_t allowed, Index genes) {
  return std::min(allowed, kLikelyTrialsPerQueen * genes);
}

/// A search in progress. With the board and its tally, this is all the state that a search has, so
/// a GPU can pause it between launches.
template <class Random>
class LocalSearch {
 public:
  NQUEENS_HOST_DEVICE LocalSearch(Index genes, std::uint64_t trials, const Random& random)
      : random_(random), max_trials_(trials), count_(genes), row_(random_.below(genes)) {}

  [[nodiscard]] NQUEENS_HOST_DEVICE bool is_over() const {
    // After passing this many rows with no gain, the board is at or near a local minimum.
    const std::uint64_t patience = std::uint64_t{count_} * (1 + (count_ / kPartnersPerVisit));
    return trials_made_ == max_trials_ || rows_since_gain_ >= patience;
  }

  [[nodiscard]] NQUEENS_HOST_DEVICE std::uint64_t trials_made() const { return trials_made_; }

  /// Visits the next attacked queen, and returns the number of rows skipped to reach it. The team's
  /// cells must hold the board's tally.
  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE Index visit(const Team& team, Gene* genes, Constraints constraints) {
    const Index count = count_;
    const Diagonals<Team> diagonals(team, count, constraints);
    const Index skipped = team.find_first(count, [=, from = row_](Index i) {
      return diagonals.is_attacked(genes, wrap(from + i, count));
    });
    if (skipped == count) {
      max_trials_ = trials_made_;  // No queen is attacked: the board is solved.
      return skipped;
    }
    const Index row = wrap(row_ + skipped, count);
    const Index start = random_.below(count);
    const auto tries = static_cast<Index>(std::min<std::uint64_t>(
        max_trials_ - trials_made_, count < kPartnersPerVisit ? count : kPartnersPerVisit));
    const Index chosen = team.find_first(tries, [=](Index i) {
      return diagonals.exchange_helps(genes, row, wrap(start + i, count));
    });
    if (chosen < tries) {
      team.once([=] { diagonals.exchange_rows(genes, row, wrap(start + chosen, count)); });
      trials_made_ += chosen + 1;
      rows_since_gain_ = 0;
    } else {
      trials_made_ += tries;
      rows_since_gain_ += skipped + 1;
    }
    row_ = wrap(row + 1, count);
    return skipped;
  }

  /// Tallies the board and runs the search to its end.
  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void run(const Team& team, Gene* genes, Constraints constraints = {}) {
    Diagonals<Team>(team, count_).tally(team, genes);
    while (!is_over()) visit(team, genes, constraints);
  }

 private:
  Random random_;
  std::uint64_t max_trials_;
  std::uint64_t trials_made_ = 0;
  std::uint64_t rows_since_gain_ = 0;
  Index count_;
  Index row_;
};

}  // namespace nqueens::genetic
