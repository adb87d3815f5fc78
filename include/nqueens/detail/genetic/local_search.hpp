// Conflict-directed swaps. Going round the rows, each queen under attack tries exchanging columns
// with a run of rows from a random one on, and takes the first that lowers the conflicts. A team
// can try a whole run at once and still choose as one thread would.
#pragma once

#include <algorithm>
#include <cstdint>

#include "nqueens/detail/genetic/diagonals.hpp"
#include "nqueens/detail/genetic/rules.hpp"
#include "nqueens/detail/genetic/team.hpp"

namespace nqueens::detail {

inline constexpr Index kPartnersPerVisit = 32;

/// A search ends by itself after some dozens of trials for each queen.
constexpr std::uint64_t likely_trials(std::uint64_t allowed, Index genes) {
  return std::min(allowed, std::uint64_t{32} * genes);
}

/// All that a search must remember between visits, apart from the board and its diagonals.
template <class Random>
class LocalSearch {
 public:
  NQUEENS_HOST_DEVICE LocalSearch(Index genes, std::uint64_t trials, const Random& random)
      : random_(random), trials_(trials), count_(genes), row_(random_.below(genes)) {}

  [[nodiscard]] NQUEENS_HOST_DEVICE bool is_over() const {
    // After this many rounds of the board with no gain, it is at a local minimum, or nearly.
    const std::uint64_t patience = std::uint64_t{count_} * (1 + (count_ / kPartnersPerVisit));
    return trials_ == 0 || rows_since_gain_ >= patience;
  }

  /// Visits the next attacked queen, and returns how many rows it passed on the way. The team's
  /// cells must hold the board's tally.
  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE Index visit(const Team& team, Gene* genes) {
    const Index count = count_;
    const Diagonals<Team> diagonals(team, count);
    const Index skipped = team.find_first(count, [=, from = row_](Index i) {
      return diagonals.is_attacked(genes, wrap(from + i, count));
    });
    if (skipped == count) {
      trials_ = 0;
      return skipped;
    }
    const Index row = wrap(row_ + skipped, count);
    const Index start = random_.below(count);
    const auto tries = static_cast<Index>(
        std::min<std::uint64_t>(trials_, count < kPartnersPerVisit ? count : kPartnersPerVisit));
    const Index chosen = team.find_first(tries, [=](Index i) {
      return diagonals.exchange_helps(genes, row, wrap(start + i, count));
    });
    if (chosen < tries) {
      team.once([=] { diagonals.exchange_rows(genes, row, wrap(start + chosen, count)); });
      trials_ -= chosen + 1;
      rows_since_gain_ = 0;
    } else {
      trials_ -= tries;
      rows_since_gain_ += skipped + 1;
    }
    row_ = wrap(row + 1, count);
    return skipped;
  }

  /// The whole search at once.
  template <class Team, class Gene>
  NQUEENS_HOST_DEVICE void run(const Team& team, Gene* genes) {
    Diagonals<Team>(team, count_).tally(team, genes);
    while (!is_over()) visit(team, genes);
  }

 private:
  Random random_;
  std::uint64_t trials_;
  std::uint64_t rows_since_gain_ = 0;
  Index count_;
  Index row_;
};

}  // namespace nqueens::detail
