// The mutation operators. Each turns a permutation of two or more genes into a different one.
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
  const Index position = random.below(count);
  exchange(genes, position, random.below_except(count, position));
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
  for (auto power = static_cast<int>(layout.skip_chance.size()) - 1; power >= 0; --power) {
    if (layout.genes >> power == 0) continue;
    const double longer = chance * layout.skip_chance[power];
    skipped += longer >= uniform ? 1U << power : 0;
    chance = longer >= uniform ? longer : chance;
  }
  return skipped;
}

/// Redraws each gene with probability 1/N, conditional on at least one being redrawn. The position
/// that held the new value gets the old one, so each redraw is an exchange.
template <class Gene, class Random>
NQUEENS_HOST_DEVICE void bitwise_mutation(Gene* genes, const Layout& layout, Random& random) {
  const Index count = layout.genes;
  Index first = count;
  while (first >= count) first = genes_to_skip(layout, random);
  exchange(genes, first, random.below_except(count, first));
  for (Index position = first + 1; count > 2 && (position += genes_to_skip(layout, random)) < count;
       ++position) {
    // No later exchange touches position `first`, so the changes can never cancel out.
    const Index other = random.below_except(count - 1, position - 1);
    exchange(genes, position, other < first ? other : other + 1);
  }
}

}  // namespace nqueens::detail
