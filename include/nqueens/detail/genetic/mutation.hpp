// Both mutations turn a permutation of two or more genes into a different one.
#pragma once

#include "nqueens/detail/genetic/rules.hpp"

namespace nqueens::detail {

template <class Gene>
NQUEENS_HOST_DEVICE void exchange(Gene* genes, Index a, Index b) {
  const Gene held = genes[a];
  genes[a] = genes[b];
  genes[b] = held;
}

template <class Gene, class Random>
NQUEENS_HOST_DEVICE void swap_mutation(Gene* genes, Index count, Random& random) {
  const Index place = random.below(count);
  exchange(genes, place, random.below_except(count, place));
}

/// How many genes in a row escape a chance of 1/N each, from one draw instead of one for each.
/// It only multiplies, which every processor rounds alike; a logarithm would differ.
template <class Random>
NQUEENS_HOST_DEVICE Index genes_spared(const Layout& layout, Random& random) {
  const double luck = (random.word() + 0.5) * 0x1p-32;
  double chance = 1;
  Index spared = 0;
  for (auto power = static_cast<int>(layout.spare_chance.size()) - 1; power >= 0; --power) {
    if (layout.genes >> power == 0) continue;
    const double longer = chance * layout.spare_chance[power];
    spared += longer >= luck ? 1U << power : 0;
    chance = longer >= luck ? longer : chance;
  }
  return spared;
}

/// Redraws each gene with probability 1/N, given that at least one is. The place that held the new
/// value is repaired with the old one, so a redraw comes to an exchange.
template <class Gene, class Random>
NQUEENS_HOST_DEVICE void bitwise_mutation(Gene* genes, const Layout& layout, Random& random) {
  const Index count = layout.genes;
  Index first = count;
  while (first >= count) first = genes_spared(layout, random);
  exchange(genes, first, random.below_except(count, first));
  for (Index place = first + 1; count > 2 && (place += genes_spared(layout, random)) < count;
       ++place) {
    // Leaving the first redraw alone means that the changes can never cancel out.
    const Index other = random.below_except(count - 1, place - 1);
    exchange(genes, place, other < first ? other : other + 1);
  }
}

}  // namespace nqueens::detail
