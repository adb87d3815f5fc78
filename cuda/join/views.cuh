// What the join's stages hand to each other. All pointers are to device memory.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "nqueens/detail/join/half.hpp"

namespace nqueens::cuda {

using detail::Key;

/// Keys are stored in *tiles* of at most this many: one for each bit of a table's row.
inline constexpr unsigned kMaxTileKeys = 1024;

/// The keys of one half. The plain and the tied keys each start a new tile:
///
///   first_tile                 first_tied_tile    end_tile
///   | plain | plain | pla..    | tied  | ti..     |
///
/// Each join has two consecutive lists. The first has the *members*, from which tables are built,
/// and the second has the *probes*, which are looked up in those tables.
struct KeyList {
  Key key_bits;
  unsigned half;  ///< An index into the halves of the latest `KeyGenerator::measure`.
  unsigned plain_keys;
  unsigned tied_keys;
  unsigned first_tile;
  unsigned first_tied_tile;
  unsigned end_tile;

  [[nodiscard]] constexpr unsigned tiles() const { return end_tile - first_tile; }
};

struct KeysView {
  const KeyList* lists;
  /// Two copies of `tiles` tiles, end to end. Bucketing moves keys from one to the other.
  Key* keys;
  unsigned tiles;
  unsigned tile_keys;

  /// The index in `keys` of a tile's first key.
  [[nodiscard]] constexpr unsigned start_of(unsigned tile, unsigned copy) const {
    return ((copy * tiles) + tile) * tile_keys;
  }
};

/// A tile once it is bucketed.
struct alignas(16) KeyTile {
  Key common;      ///< The bits that all its keys have.
  unsigned start;  ///< An index into `KeysView::keys`.
  std::uint16_t keys;
  std::uint16_t weight;
};

}  // namespace nqueens::cuda
