// The rule for survivor selection, shared by the CPU and the GPU. An island's candidates are its
// children, followed by its current population (the parents). They are sorted stably by key, and
// the first `population` of them survive. The k-th surviving child overwrites the k-th evicted
// parent, so surviving parents never move. For example, with a population of 3:
//
//   candidate  c0 c1 p0 p1 p2
//   key         4  1  1  5  2
//   sorted     c1 p0 p2 | c0 p1     so c1 overwrites p1
#pragma once

#include <cstdint>

#include "nqueens/detail/genetic/rules.hpp"

namespace nqueens::detail {

/// Gives each candidate its key; lower is better. With elitism the key is the conflicts. Without,
/// it is 1 for the `offspring` oldest parents and 0 for every other candidate.
class SurvivalKeys {
 public:
  /// A number greater than every key on a board of this size.
  static constexpr std::uint64_t bound(Index genes) {
    return (std::uint64_t{genes} * (genes - 1) / 2) + 2;
  }

  constexpr SurvivalKeys(Index population, Index offspring, bool elitism, Index generation)
      : population_(population),
        offspring_(offspring),
        // Without elitism, children overwrite the population like a ring buffer.
        oldest_(static_cast<Index>(std::uint64_t{generation - 1} * offspring_ % population_)),
        elitism_(elitism) {}

  [[nodiscard]] constexpr std::uint64_t of_child(Conflicts conflicts) const {
    return elitism_ ? conflicts : 0;
  }

  [[nodiscard]] constexpr std::uint64_t of_parent(Index index, Conflicts conflicts) const {
    if (elitism_) return conflicts;
    const Index older_parents = index >= oldest_ ? index - oldest_ : index + population_ - oldest_;
    return older_parents < offspring_ ? 1 : 0;
  }

 private:
  Index population_;
  Index offspring_;
  Index oldest_;
  bool elitism_;
};

}  // namespace nqueens::detail
