// Tests a square against 64 placements at once. Their diagonals are transposed as a 64 x 64 matrix
// of bits, so that each word says which of the placements take one diagonal.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "host/engines/colour/recount/diagonals.hpp"

namespace nqueens::colour::recount {

inline constexpr std::size_t kBlockSize = 64;

class BitPlanes {
 public:
  /// Takes at most the first `kBlockSize` placements.
  explicit BitPlanes(std::span<const Diagonals> placements);

  /// Bit i is set if a queen on the square can join placement i.
  [[nodiscard]] std::uint64_t allowing(const Cell& cell) const {
    return cell.open ? ~(taking_[cell.rising] | taking_[cell.falling]) : 0;
  }

 private:
  std::array<std::uint64_t, kBlockSize> taking_;
};

}  // namespace nqueens::colour::recount
