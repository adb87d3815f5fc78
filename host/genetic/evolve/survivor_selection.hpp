// Survivor selection on the CPU, in linear time. survival_keys.hpp has the rule.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/support/thread_pool.hpp"
#include "host_device/genetic/survival_keys.hpp"

namespace nqueens::genetic {

/// Reuses its buffers from one generation to the next.
class SurvivorSelection {
 public:
  using Scores = std::span<const Conflicts>;

  void decide(const Rules& rules, Index generation, Scores children, Scores parents,
              ThreadPool& pool);

  // The result of `decide`: two lists of indices, equally long and in ascending order.
  [[nodiscard]] std::span<const Index> admitted_children() const;
  [[nodiscard]] std::span<const Index> evicted_parents() const;

 private:
  /// Consecutive children, or consecutive parents: one thread's task.
  struct Chunk {
    bool of_children = false;
    Index first = 0;
    Scores scores;
    /// Of the current digit. Each bin is several counters, so that equal keys need not take turns.
    std::vector<Index> histogram;
    std::size_t better = 0;       ///< The keys that the digits so far put below the cutoff.
    Cutoff cutoff;                ///< With its own share of the ties.
    std::size_t first_mover = 0;  ///< Where its entries start in `movers_`.
    std::size_t movers = 0;       ///< Children admitted, or parents evicted.

    /// Calls `use` with a function from a position in `scores` to its key.
    template <class Use>
    void with_keys(const SurvivalKeys& keys, Use use) const;
    void count_digit(const SurvivalKeys& keys, int shift, int bits);
    /// The keys whose current digit is from `low` to below `high`.
    [[nodiscard]] Index count(std::uint64_t low, std::uint64_t high) const;
  };

  void divide(Scores children, Scores parents);
  void add_digit(const Rules& rules, int bits, Cutoffs& cutoffs);
  void count_movers(Cutoffs cutoffs);
  void list_movers(const Chunk& chunk, const SurvivalKeys& keys);

  std::vector<Chunk> chunks_;
  std::size_t replacements_ = 0;
  std::vector<Index> movers_;  ///< The admitted children, then the evicted parents.
};

}  // namespace nqueens::genetic
