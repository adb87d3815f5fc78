// How a tile's key bits are divided among look-up tables in shared memory. A probe reads one row of
// each table, so the plan uses the fewest tables that fit.
//
// Every table is indexed by a field of `bits` bits. The first `wider` tables each take one more
// bit, from above all the fields. For example, 34 key bits on an H100 give 4 tables, with bits = 8
// and wider = 2:
//
//   key bit   33 | 32 | 31..24 | 23..16 | 15..8 | 7..0
//   table      1 |  0 |      3 |      2 |     1 |    0
//
// Rows are stored in *pages* of 2^bits. Table t is page t if its extra bit is 0, and
// page `tables + t` if it is 1:
//
//   page       0    1    2    3    4               5
//   table      0    1    2    3    0, bit 32 set   1, bit 33 set
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "cuda/join/views.cuh"
#include "nqueens/detail/host_device.hpp"

namespace nqueens::cuda {

/// A row has one bit for each member of a tile.
inline constexpr unsigned kRowBytes = kMaxTileKeys / 8;
inline constexpr int kMinTables = 4;
inline constexpr int kMaxTables = 12;
/// A warp fills 2^5 rows at once, so no table is smaller.
inline constexpr int kMinTableBits = 5;
static_assert(kMaxTables * kMinTableBits >= detail::kMaxKeyBits);

/// The shared memory that the match kernel needs for its queues and state.
inline constexpr unsigned kBytesBeforeTables = (12 * 1024) + kRowBytes;

/// For each number of tables, the maximum key bits that they can cover in the given shared memory.
class TableCapacity {
 public:
  explicit constexpr TableCapacity(std::size_t shared_bytes) {
    const auto rows = static_cast<int>((shared_bytes - kBytesBeforeTables) / kRowBytes);
    for (int tables = kMinTables; tables <= kMaxTables; ++tables) {
      int bits = 0;
      while (tables << (bits + 1) <= rows) ++bits;
      const int covered = (tables * bits) + (rows >> bits) - tables;
      packed_[tables / 8] |= std::uint64_t{static_cast<std::uint8_t>(covered)} << 8 * (tables % 8);
    }
  }

  [[nodiscard]] constexpr int bits(int tables) const {
    // Select the word instead of indexing the array, which would put it in local memory.
    return static_cast<int>((tables < 8 ? packed_[0] : packed_[1]) >> 8 * (tables % 8) & 0xFF);
  }

 private:
  std::array<std::uint64_t, 2> packed_{};  ///< One byte for each number of tables.
};

/// The smallest tables for the widest keys. They fit a T4's 64 KB, the least of any card that CUDA
/// 13 supports.
inline constexpr std::size_t kMinSharedBytes =
    kBytesBeforeTables + ((kMaxTables << kMinTableBits) * kRowBytes);

struct TablePlan {
  /// A probe that reaches the tables has none of the tile's `common` bits, so those bits can be
  /// *squeezed* out of the keys. The plan squeezes out only as many as the fewest tables require.
  constexpr TablePlan(const TableCapacity& capacity, int key_bits, Key common, int common_bits) {
    while (capacity.bits(tables) < key_bits - common_bits) ++tables;
    const int kept = std::min(key_bits, capacity.bits(tables));
    squeezed_bits = key_bits - kept;
    NQUEENS_ROLLED_ON_DEVICE
    for (int i = 0; i < squeezed_bits; ++i, common &= common - 1) squeezed |= common & (0 - common);
    bits = std::max(kept / tables, int{kMinTableBits});
    wider = std::max(kept - (bits * tables), 0);
  }

  /// Removes the squeezed bits, which must be 0 in `key`, and closes the gaps. Adding the bits
  /// below a gap to the key doubles them, which shifts them up into the gap:
  ///
  ///   ab0cd + cd = abcd0,  and then  abcd0 >> 1 = abcd
  [[nodiscard]] constexpr Key squeeze(Key key) const {
    Key holes = squeezed;
    NQUEENS_ROLLED_ON_DEVICE
    for (int i = 0; i < squeezed_bits; ++i, holes &= holes - 1) key += key & (holes - 1) & ~holes;
    return key >> squeezed_bits;
  }

  /// The rows of all the pages.
  [[nodiscard]] constexpr int rows() const { return (tables + wider) << bits; }

  int tables = kMinTables;
  int bits = 0;           ///< The width of each table's field.
  int wider = 0;          ///< The number of tables that have an extra bit.
  int squeezed_bits = 0;  ///< The number of bits in `squeezed`.
  Key squeezed = 0;
};

}  // namespace nqueens::cuda
