// How a tile's key bits are divided among tables in shared memory. A probe costs one row of each
// table, so there are as few as fit.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "cuda/join/views.cuh"
#include "nqueens/detail/host_device.hpp"

namespace nqueens::cuda {

inline constexpr unsigned kRowBytes = kMaxTileKeys / 8;
inline constexpr int kMinTables = 4;
inline constexpr int kMaxTables = 12;
/// A warp makes the rows of so many bits at once.
inline constexpr int kMinTableBits = 5;
static_assert(kMaxTables * kMinTableBits >= detail::kMaxKeyBits);

/// Shared memory that the match kernel uses for other things.
inline constexpr unsigned kBytesBeforeTables = (12 * 1024) + kRowBytes;

/// For each number of tables, the most key bits that they can cover in so much shared memory.
class TableRoom {
 public:
  explicit constexpr TableRoom(std::size_t shared_bytes) {
    const auto rows = static_cast<int>((shared_bytes - kBytesBeforeTables) / kRowBytes);
    for (int tables = kMinTables; tables <= kMaxTables; ++tables) {
      int bits = 0;
      while (tables << (bits + 1) <= rows) ++bits;
      const int covered = (tables * bits) + (rows >> bits) - tables;
      packed_[tables / 8] |= std::uint64_t{static_cast<std::uint8_t>(covered)} << 8 * (tables % 8);
    }
  }

  [[nodiscard]] constexpr int bits(int tables) const {
    // Chosen, not indexed, so that a kernel keeps them out of local memory.
    return static_cast<int>((tables < 8 ? packed_[0] : packed_[1]) >> 8 * (tables % 8) & 0xFF);
  }

 private:
  std::array<std::uint64_t, 2> packed_{};
};

/// A T4's 64 KB is the least of any card that CUDA 13 knows.
inline constexpr std::size_t kMinSharedBytes =
    kBytesBeforeTables + ((kMaxTables << kMinTableBits) * kRowBytes);

struct TablePlan {
  /// Probes that reach the tables lack the tile's `common` bits. So those can be squeezed out of
  /// the keys, where that saves a table.
  constexpr TablePlan(const TableRoom& room, int key_bits, Key common, int common_bits) {
    while (room.bits(tables) < key_bits - common_bits) ++tables;
    const int kept = std::min(key_bits, room.bits(tables));
    squeezed_bits = key_bits - kept;
    NQUEENS_ROLLED_ON_DEVICE
    for (int i = 0; i < squeezed_bits; ++i, common &= common - 1) squeezed |= common & (0 - common);
    bits = std::max(kept / tables, int{kMinTableBits});
    wider = std::max(kept - (bits * tables), 0);
  }

  /// `key` must lack the squeezed bits. Adding the part below one to itself moves that part up.
  [[nodiscard]] constexpr Key squeeze(Key key) const {
    Key holes = squeezed;
    NQUEENS_ROLLED_ON_DEVICE
    for (int i = 0; i < squeezed_bits; ++i, holes &= holes - 1) key += key & (holes - 1) & ~holes;
    return key >> squeezed_bits;
  }

  /// Table t takes `bits` bits from bit t x `bits` on, and bit t of what is left above them all.
  /// Rows with that last bit come after all those without.
  [[nodiscard]] constexpr int rows() const { return (tables + wider) << bits; }

  int tables = kMinTables;
  int bits = 0;   ///< Of each table,
  int wider = 0;  ///< and one more of so many first tables.
  int squeezed_bits = 0;
  Key squeezed = 0;
};

}  // namespace nqueens::cuda
