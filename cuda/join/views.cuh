// What the join's stages hand to each other. All pointers are to device memory.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "nqueens/detail/join/half.hpp"

namespace nqueens::cuda {

using detail::Key;

/// Keys lie in tiles of at most this many: one for each bit of a table's row.
inline constexpr unsigned kMaxTileKeys = 1024;

/// The keys of one half: whole tiles of plain ones, then tiles of tied ones. Lists come in pairs.
/// The first has the members, which tables are made of, and the second the probes.
struct KeyList {
  Key key_bits;
  unsigned half;  ///< Among those last measured.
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

  [[nodiscard]] constexpr unsigned start_of(unsigned tile, unsigned copy) const {
    return ((copy * tiles) + tile) * tile_keys;
  }
};

/// A tile once it is bucketed.
struct alignas(16) Tile {
  Key common;  ///< The bits that all its keys have.
  unsigned start;
  std::uint16_t keys;
  std::uint16_t weight;
};

}  // namespace nqueens::cuda
