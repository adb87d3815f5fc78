// The memory of one thread's colour search.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "nqueens/detail/colour/quarters.hpp"

namespace nqueens::colour {

/// A level is swept once it holds so many: enough that its stores have landed before they are
/// loaded, and few enough to stay in the cache.
inline constexpr std::size_t kSweepNodes = 512;

/// Most nodes have a second square to try, and packing them after each queen costs more than the
/// lanes that idle.
inline constexpr std::size_t kQueensPerSweep = 2;

/// The nodes that have some number of rows left, as an array for each mask. Mask 0 is a node's free
/// columns, and mask r the open squares of its row r. Rows are filled from the highest r down.
struct alignas(64) Level {
  /// Room for what one sweep of the level above adds, and a whole vector of 32 lanes past the end.
  static constexpr std::size_t kCapacity = ((1 + kQueensPerSweep) * kSweepNodes) + 32;

  std::array<std::array<std::uint16_t, kCapacity>, detail::kMaxQuarterSide + 1> masks;
  std::size_t size;
};

struct Workspace {
  using Table = std::array<std::uint32_t, std::size_t{1} << (detail::kMaxQuarterSide - 1)>;

  std::array<Level, detail::kMaxQuarterSide + 1> levels{};  ///< By rows left.
  alignas(64) Table table{};
  alignas(64) Table ranks{};  ///< Of the table's entries.
  /// The entries that need their weights worked out, and room for a whole vector after them.
  std::array<std::uint32_t, std::tuple_size_v<Table> + 16> ties{};
};

}  // namespace nqueens::colour
