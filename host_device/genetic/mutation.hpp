// The mutation operators. Each takes a permutation of two or more genes, and all but scramble
// are sure to change it. Every thread of the team has its own copy of `random`.
#pragma once

#include <algorithm>

#include "host_device/genetic/diagonals.hpp"
#include "host_device/genetic/rules.hpp"
#include "host_device/genetic/team.hpp"

namespace nqueens::genetic {

template <class Team, class Gene, class Random>
NQUEENS_HOST_DEVICE void swap_mutation(const Team& team, Gene* genes, const Layout& layout,
                                       Random& random) {
  team.once([&] {
    const auto positions = random.ordered_pair(layout.free_rows());
    exchange(genes, layout.constraints.row(positions[0]), layout.constraints.row(positions[1]));
  });
}

/// Swaps an attacked queen with any other. It takes the first attacked queen from a random row on,
/// or that row's own if the board is solved.
template <class Team, class Gene, class Random>
NQUEENS_HOST_DEVICE void conflict_mutation(const Team& team, Gene* genes, const Layout& layout,
                                           Random& random) {
  const Index count = layout.free_rows();
  const Index start = random.below(count);
  const Index ahead = 1 + random.below(count - 1);
  const auto row = [&](Index i) { return layout.constraints.row(wrap(i, count)); };
  const auto move = [&](Index skipped) {
    const Index mover = wrap(start + skipped, count);
    exchange(genes, row(mover), row(mover + ahead));
  };
  with_tally(team, layout, genes, [&](const auto& diagonals, Conflicts /*conflicts*/) {
    const auto is_attacked = [&](Index i) { return diagonals.is_attacked(genes, row(start + i)); };
    if constexpr (Team::kSerial) {
      move(team.find_first(count, is_attacked));
    } else {
      // Only memory passes between a `SpreadTeam`'s steps. This cell is 0 after the tally.
      Index& latest = team.cells[2 * layout.genes];
      team.for_each(0, count, [&](Index i) {
        if (is_attacked(i)) Team::store_max(latest, count - i);
      });
      team.once([&] { move(count - latest); });
    }
  });
}

/// Reverses a segment of two or more genes.
template <class Team, class Gene, class Random>
NQUEENS_HOST_DEVICE void inversion_mutation(const Team& team, Gene* genes, const Layout& layout,
                                            Random& random) {
  const auto ends = random.ordered_pair(layout.genes);
  team.for_each(0, (ends[1] - ends[0] + 1) / 2,
                [=](Index i) { exchange(genes, ends[0] + i, ends[1] - i); });
}

/// Shuffles a segment of two or more genes, by Fisher and Yates's method.
template <class Team, class Gene, class Random>
NQUEENS_HOST_DEVICE void scramble_mutation(const Team& team, Gene* genes, const Layout& layout,
                                           Random& random) {
  team.once([&] {
    const auto ends = random.ordered_pair(layout.genes);
    for (Index i = 1; i <= ends[1] - ends[0]; ++i)
      exchange(genes + ends[0], i, random.below(i + 1));
  });
}

/// Moves one gene to another position. The genes in between shift by one to make room.
template <class Team, class Gene, class Random>
NQUEENS_HOST_DEVICE void insertion_mutation(const Team& team, Gene* genes, const Layout& layout,
                                            Random& random) {
  const Index from = random.below(layout.genes);
  const Index to = random.below_except(layout.genes, from);
  Gene* segment = genes + std::min(from, to);
  const Index length = std::max(from, to) - std::min(from, to) + 1;
  const Index shift = from < to ? 1 : length - 1;
  const CellsOf<Team> before = team.cells;
  team.for_each(0, length, [=](Index i) { before[i] = segment[i]; });
  team.for_each(0, length,
                [=](Index i) { segment[i] = static_cast<Gene>(before[wrap(i + shift, length)]); });
}

/// Draws the number of genes to skip before the next one that mutates, where each mutates with
/// probability 1/N. That takes one random number instead of one for each gene: it finds, bit by
/// bit, the largest k with (1 - 1/N)^k >= a uniform number. Only multiplication is used, because
/// CPUs and GPUs round it identically, which they do not for a logarithm.
template <class Random>
NQUEENS_HOST_DEVICE Index genes_to_skip(const Layout& layout, Random& random) {
  const double uniform = (random.word() + 0.5) * 0x1p-32;
  double chance = 1;
  Index skipped = 0;
  for (int power = layout.skip_powers - 1; power >= 0; --power) {
    const double longer = chance * layout.skip_chance[power];
    const Index skips = longer >= uniform ? 1 : 0;
    skipped += skips << power;
    // This is `skips ? longer : chance`, with no branch to mispredict.
    chance = std::max(longer, chance * (1 - skips));
  }
  return skipped;
}

/// Redraws each gene with probability 1/N, conditional on at least one being redrawn. The position
/// that held the new value gets the old one, so each redraw is an exchange.
template <class Team, class Gene, class Random>
NQUEENS_HOST_DEVICE void bitwise_mutation(const Team& team, Gene* genes, const Layout& layout,
                                          Random& random) {
  team.once([&] {
    const Index count = layout.genes;
    Index first = count;
    while (first >= count) first = genes_to_skip(layout, random);
    exchange(genes, first, random.below_except(count, first));
    for (Index position = first + 1;
         count > 2 && (position += genes_to_skip(layout, random)) < count; ++position) {
      // No later exchange touches position `first`, so the changes can never cancel out.
      const Index other = random.below_except(count - 1, position - 1);
      exchange(genes, position, other < first ? other : other + 1);
    }
  });
}

}  // namespace nqueens::genetic
