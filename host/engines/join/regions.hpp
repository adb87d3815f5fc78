// Restates join units as positions for the backtrack engine. It reads only their open squares and
// row sets, and uses neither the key layout nor the join's search, so its count is independent.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "host/engines/backtrack/units.hpp"
#include "host/engines/join/units.hpp"

namespace nqueens::join {

/// A subset of a half's fillings that all have one weight, given as the open columns of each row.
struct Region {
  std::array<detail::Mask, detail::kMaxHalfRows> open{};
  unsigned weight = 0;
};

/// Each backtrack unit is one region of a top half with one region of the bottom half, or a slice
/// of that position.
class RegionUnits final : public backtrack::UnitList {
 public:
  explicit RegionUnits(const Units& units)
      : board_size_(units.board_size()), row_sets_(units.row_sets()) {}

  void add(const Unit& unit);

  [[nodiscard]] int depth_leaving(int rows) const override {
    return std::max(1, board_size_ - rows);
  }
  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] std::optional<backtrack::Unit> operator[](std::uint64_t number) const override;

 private:
  /// The regions of one join unit.
  struct UnitRegions {
    std::uint64_t first;  ///< The number of its first backtrack unit.
    std::array<std::vector<Region>, 2> halves;
    std::optional<int> middle_column;
    int weight;
    int halvings;  ///< Each pair of regions is cut into 2^halvings slices.
  };

  int board_size_;
  detail::RowSets row_sets_;
  std::vector<UnitRegions> units_;
  std::uint64_t size_ = 0;
};

}  // namespace nqueens::join
