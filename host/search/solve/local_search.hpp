// Finds a random solution in linear time. Each row in turn takes a safe column from a shuffled
// pool. That leaves a few rows for which every remaining column is attacked, and those rows then
// swap columns with random other rows.
//
// No queen ever stands on an attacked square, so a diagonal needs only one bit, and the diagonals
// of ten million queens fit in the cache.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "host/support/bit_array.hpp"
#include "host_device/piece.hpp"
#include "nqueens/board.hpp"

namespace nqueens {

class LocalSearch {
 public:
  /// Called now and then with the number of rows done. It returns false to give up.
  using ProgressCallback = std::function<bool(int rows)>;

  /// The board must be `checked`, have no more queens than its shorter side, and outlive the
  /// search. Throws `MachineError` if the search would not fit in memory.
  LocalSearch(const Board& board, std::uint64_t seed);

  /// Searches from a fresh start. Returns true with a solution, or false if it stalls or is told to
  /// give up.
  [[nodiscard]] bool attempt(const ProgressCallback& on_progress);

  /// Call this only after an attempt has succeeded.
  [[nodiscard]] Placement take_solution() { return {std::move(column_of_), board_->columns}; }

 private:
  [[nodiscard]] bool start_afresh(const ProgressCallback& on_progress);
  [[nodiscard]] bool shuffle_pool(std::size_t start, const ProgressCallback& on_progress);
  [[nodiscard]] bool place_in_bulk(const ProgressCallback& on_progress);
  [[nodiscard]] bool place_greedily(const ProgressCallback& on_progress);
  void try_swap();

  [[nodiscard]] std::size_t random_below(std::size_t bound);
  [[nodiscard]] std::uint64_t rising(int row, int column) const;
  [[nodiscard]] std::uint64_t falling(int row, int column) const;
  [[nodiscard]] bool is_safe(int row, int column) const;
  [[nodiscard]] bool is_leapt_to(int row, int column) const;
  void place(int row, int column);
  void remove_queen(int row);

  const Board* board_;
  Piece piece_;
  std::mt19937_64 random_;
  BitArray diagonals_;
  std::vector<int> column_of_;
  std::vector<int> pool_;  ///< The columns that have no queen.
  std::vector<int> empty_rows_;
  int missing_ = 0;  ///< Queens still to place.
};

}  // namespace nqueens
