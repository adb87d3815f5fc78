// Finds the survivors that a stable sort by standing would, in linear time: a histogram gives the
// standing at which the population is full, and how many of those tied there get in.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/support/thread_pool.hpp"
#include "nqueens/detail/genetic/survival.hpp"

namespace nqueens::genetic {

/// Keeps its buffers from one generation to the next.
class Survival {
 public:
  using Scores = std::span<const detail::Conflicts>;

  void decide(const detail::Standings& standings, Scores children, Scores parents,
              ThreadPool& pool);

  // Equally long, and in ascending order.
  [[nodiscard]] std::span<const detail::Index> admitted_children() const;
  [[nodiscard]] std::span<const detail::Index> evicted_parents() const;

 private:
  /// Consecutive children, or consecutive parents: one thread's task.
  struct Chunk {
    bool of_children = false;
    detail::Index first = 0;
    Scores scores;
    std::vector<detail::Index> histogram;
    std::size_t ties_admitted = 0;
    std::size_t first_mover = 0;
    std::size_t movers = 0;  ///< Children admitted, or parents evicted.

    template <class Visit>
    void for_each_standing(const detail::Standings& standings, Visit visit) const;
    [[nodiscard]] std::size_t count_at(std::uint64_t standing) const;
  };

  void divide(Scores children, Scores parents);
  void find_cutoff(std::size_t population);
  void list_movers(const Chunk& chunk, const detail::Standings& standings);

  std::vector<Chunk> chunks_;
  std::uint64_t cutoff_ = 0;
  std::size_t replacements_ = 0;
  std::vector<detail::Index> movers_;
};

}  // namespace nqueens::genetic
