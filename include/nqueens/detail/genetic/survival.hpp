// Who lives on. A deme's candidates are its children, then its population. They are ranked by
// standing, the earlier winning ties, and the first `population` survive. The k-th child to survive
// takes the place of the k-th parent not to, so survivors never move.
#pragma once

#include <cstdint>

#include "nqueens/detail/genetic/rules.hpp"

namespace nqueens::detail {

/// Lower is better.
class Standings {
 public:
  /// Above every standing on a board of this size.
  static constexpr std::uint64_t bound(Index genes) {
    return (std::uint64_t{genes} * (genes - 1) / 2) + 2;
  }

  constexpr Standings(Index population, Index offspring, bool elitism, Index generation)
      : population_(population),
        offspring_(offspring),
        // Without elitism, children go round the population like a ring buffer.
        oldest_(static_cast<Index>(std::uint64_t{generation - 1} * offspring_ % population_)),
        elitism_(elitism) {}

  [[nodiscard]] constexpr std::uint64_t of_child(Conflicts conflicts) const {
    return elitism_ ? conflicts : 0;
  }

  [[nodiscard]] constexpr std::uint64_t of_parent(Index place, Conflicts conflicts) const {
    if (elitism_) return conflicts;
    const Index older_ones = place >= oldest_ ? place - oldest_ : place + population_ - oldest_;
    return older_ones < offspring_ ? 1 : 0;
  }

 private:
  Index population_;
  Index offspring_;
  Index oldest_;
  bool elitism_;
};

}  // namespace nqueens::detail
