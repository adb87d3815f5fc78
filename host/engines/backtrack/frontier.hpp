// The nodes that the SIMD search has yet to expand: a small buffer for each row.
#pragma once

#include <array>
#include <cstddef>
#include <tuple>
#include <vector>

#include "host_device/shape.hpp"

namespace nqueens::backtrack {

/// The nodes expanded in one sweep: enough to hide the loop's latency, few enough to stay in L1.
inline constexpr std::size_t kSweepNodes = 128;

/// Nodes about to place a queen on one row, as an array for each field.
template <class Word>
struct alignas(64) Level {
  /// A level is swept once it holds `kSweepNodes`, and gains at most as many from one sweep of the
  /// level above. Stores write a whole vector, of up to 16 lanes, past the end.
  static constexpr std::size_t kCapacity = (2 * kSweepNodes) + 16;

  std::array<Word, kCapacity> columns;
  std::array<Word, kCapacity> rising;   ///< Diagonals that move to higher squares.
  std::array<Word, kCapacity> falling;  ///< Diagonals that move to lower squares.
  std::array<Word, kCapacity> untried;
  std::array<Word, kCapacity>
      leaps;  ///< The squares of the next row that the last queen attacks as a knight.
  std::size_t size;
};

/// Each kind of level is allocated when a shape first needs it.
struct Frontier {
  std::tuple<std::vector<Level<Mask>>, std::vector<Level<WideMask>>> levels;
};

}  // namespace nqueens::backtrack
