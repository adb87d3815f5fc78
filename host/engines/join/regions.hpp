// Join units restated as positions for the backtrack engine. Only their open squares and row sets
// are read: not their marks, and none of the join's search.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "host/engines/backtrack/units.hpp"
#include "host/engines/join/units.hpp"

namespace nqueens::join {

/// The open squares of each of a half's rows, where all the fillings have one weight.
struct Region {
  std::array<detail::Mask, detail::kMaxHalfRows> open{};
  unsigned weight = 0;
};

/// Each is a region of a top half with one of the bottom half, or a slice of that.
class Regions final : public backtrack::UnitList {
 public:
  explicit Regions(const Units& units)
      : board_size_(units.board_size()), row_sets_(units.row_sets()) {}

  void add(const Unit& unit);

  [[nodiscard]] int depth_leaving(int rows) const override {
    return std::max(1, board_size_ - rows);
  }
  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] std::optional<backtrack::Unit> operator[](std::uint64_t number) const override;

 private:
  struct Restated {
    std::uint64_t first;
    std::array<std::vector<Region>, 2> halves;
    std::optional<int> middle_column;
    int weight;
    int halvings;
  };

  int board_size_;
  detail::RowSets row_sets_;
  std::vector<Restated> units_;
  std::uint64_t size_ = 0;
};

}  // namespace nqueens::join
