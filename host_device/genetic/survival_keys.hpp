// The rule for survivor selection, shared by the CPU and the GPU. An island's candidates are its
// children, followed by its current population (the parents). They are sorted stably by key, and
// the first `population` of them survive. The k-th surviving child overwrites the k-th evicted
// parent, so surviving parents never move. For example, with a population of 3:
//
//   candidate  c0 c1 p0 p1 p2
//   key         4  1  1  5  2
//   sorted     c1 p0 p2 | c0 p1     so c1 overwrites p1
//
// With K elites, the two sides are sorted apart: K parents survive, and `population` - K children.
//
// Nothing is really sorted. A histogram of the keys gives each side's cutoff, which is enough.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "host_device/genetic/rules.hpp"

namespace nqueens::genetic {

/// Candidates with a lower key survive, and so do the first `ties` that have this key.
struct Cutoff {
  std::uint64_t key = 0;
  Index ties = 0;
};

/// Finds an island's cutoffs by radix selection: a digit of the key at a time, from the highest.
/// Until the last digit, a `key` holds the digits found so far.
struct Cutoffs {
  Cutoff children;
  Cutoff parents;

  static constexpr Cutoffs before_any_digit(Index population, const Rules& rules) {
    const Index elites = rules.elites.value_or(0);
    return {{0, population - elites}, {0, elites}};
  }

  /// Adds a digit of `bits` bits. `children_at(digit)` and `parents_at(digit)` count the candidates
  /// whose keys begin with their side's digits so far, and then that one.
  template <class CountChildren, class CountParents>
  constexpr void add_digit(const Rules& rules, int bits, CountChildren children_at,
                           CountParents parents_at) {
    Cutoff of_children;
    Cutoff of_parents;
    if (rules.elites) {
      of_children = fill_places(children.ties, children_at);
      of_parents = fill_places(parents.ties, parents_at);
    } else {
      const Cutoff both = fill_places(children.ties + parents.ties, [&](std::uint64_t digit) {
        return children_at(digit) + parents_at(digit);
      });
      of_children = {both.key, std::min<Index>(both.ties, children_at(both.key))};
      of_parents = {both.key, both.ties - of_children.ties};
    }
    children = {(children.key << bits) + of_children.key, of_children.ties};
    parents = {(parents.key << bits) + of_parents.key, of_parents.ties};
  }

 private:
  template <class Count>
  static constexpr Cutoff fill_places(Index places, Count count_at) {
    for (std::uint64_t digit = 0;; ++digit) {
      const Index count = count_at(digit);
      if (count >= places) return {digit, places};
      places -= count;
    }
  }
};

/// One digit covers every key up to N=63. A small island has shorter digits, so that its histograms
/// are not far larger than it is.
inline int digit_bits_for(int key_bits, double candidates) {
  constexpr int kMaxDigitBits = 11;
  return std::min({key_bits, kMaxDigitBits, std::ilogb(candidates) + 2});
}

/// Gives each candidate its key; lower is better. With elitism the key is the conflicts. Without,
/// it is 1 for the `offspring` oldest parents and 0 for every other candidate.
class SurvivalKeys {
 public:
  /// A number greater than every key on a board of this size, even if all its squares are blocked.
  static constexpr std::uint64_t bound(Index genes) {
    return (std::uint64_t{genes} * (genes + 1) / 2) + 2;
  }

  /// A score that is worse than that of any board.
  static constexpr Conflicts of_clone(Index genes) { return bound(genes) - 1; }

  constexpr SurvivalKeys(Index population, Index offspring, bool elitism, Index generation)
      : population_(population),
        offspring_(offspring),
        // Without elitism, children overwrite the population like a ring buffer.
        oldest_(static_cast<Index>(std::uint64_t{generation - 1} * offspring_ % population_)),
        elitism_(elitism) {}

  [[nodiscard]] constexpr bool are_conflicts() const { return elitism_; }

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

}  // namespace nqueens::genetic
