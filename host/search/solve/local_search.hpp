// A random solution in linear time. Queens are dealt to safe squares from a shuffled pool of
// columns, which leaves a few rows in conflict with every column that remains. Those rows then swap
// columns with random others.
//
// No queen ever stands on an attacked square, so a diagonal is one bit, and those of ten million
// queens fit in the cache.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "host/support/bit_array.hpp"
#include "nqueens/board.hpp"

namespace nqueens {

class LocalSearch {
 public:
  /// Hears how many rows have been dealt, now and then, and returns false to give up.
  using Pace = std::function<bool(int rows)>;

  /// For a `checked` board, which must outlive it, with no more queens than its shorter side.
  /// Throws `MachineError` if it would not fit in memory.
  LocalSearch(const Board& board, std::uint64_t seed);

  /// From a fresh start, until it has a solution or makes no more headway.
  [[nodiscard]] bool attempt(const Pace& pace);

  /// After an attempt that succeeded.
  [[nodiscard]] Placement take_solution() { return {std::move(column_of_), board_->columns}; }

 private:
  void clear();
  [[nodiscard]] bool shuffle_pool(const Pace& pace);
  [[nodiscard]] bool deal_in_bulk(const Pace& pace);
  [[nodiscard]] bool deal(const Pace& pace);
  void try_a_swap();

  [[nodiscard]] std::size_t random_below(std::size_t bound);
  [[nodiscard]] std::uint64_t rising(int row, int column) const;
  [[nodiscard]] std::uint64_t falling(int row, int column) const;
  [[nodiscard]] bool is_safe(int row, int column) const;
  void put(int row, int column);
  void lift(int row);

  const Board* board_;
  std::mt19937_64 random_;
  BitArray diagonals_;
  std::vector<int> column_of_;
  std::vector<int> pool_;  ///< The columns that have no queen.
  std::vector<int> empty_rows_;
  int missing_ = 0;
};

}  // namespace nqueens
