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

template <class Team, class Gene, class Random>
NQUEENS_HOST_DEVICE void local_search(const Team& team, Gene* genes, Index count,
                                      std::uint64_t trials, Random random) {
  const Diagonals<Team> diagonals(team, count);
  diagonals.tally(team, genes);
  // After this many rounds of the board with no gain, it is at a local minimum, or nearly.
  const std::uint64_t patience = std::uint64_t{count} * (1 + (count / kPartnersPerVisit));
  std::uint64_t rows_since_gain = 0;
  for (Index row = random.below(count); trials > 0 && rows_since_gain < patience;
       row = wrap(row + 1, count)) {
    const Index skipped = team.find_first(
        count, [=](Index i) { return diagonals.is_attacked(genes, wrap(row + i, count)); });
    if (skipped == count) return;
    row = wrap(row + skipped, count);

    const Index start = random.below(count);
    const auto tries = static_cast<Index>(
        std::min<std::uint64_t>(trials, count < kPartnersPerVisit ? count : kPartnersPerVisit));
    const Index chosen = team.find_first(tries, [=](Index i) {
      return diagonals.exchange_helps(genes, row, wrap(start + i, count));
    });
    if (chosen < tries) {
      team.once([=] { diagonals.exchange_rows(genes, row, wrap(start + chosen, count)); });
      trials -= chosen + 1;
      rows_since_gain = 0;
    } else {
      trials -= tries;
      rows_since_gain += skipped + 1;
    }
  }
}

}  // namespace nqueens::detail
