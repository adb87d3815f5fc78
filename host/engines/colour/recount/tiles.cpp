#include "host/engines/colour/recount/tiles.hpp"

#include <algorithm>
#include <numeric>

#include "nqueens/uint128.hpp"

namespace nqueens::colour::recount {
namespace {

enum class Direction : std::uint8_t { rows, columns };

/// Like `sets_by_size`, but only the sets that are possible as the black lines.
std::vector<std::vector<LineSet>> possible_sets(const OpenSquares& squares, Direction direction,
                                                int parity) {
  const int n = squares.side();
  std::array<LineSet, 2> with_open{};  // The lines with an open square of each colour.
  for (int line = parity; line < n; line += 2) {
    for (int across = 0; across < n; ++across) {
      if (direction == Direction::rows ? squares.is_open(line, across)
                                       : squares.is_open(across, line)) {
        with_open[(line + across) % 2] |= LineSet{1} << (line / 2);
      }
    }
  }
  auto by_size = sets_by_size(line_count(n, parity));
  for (auto& sets : by_size) {
    std::erase_if(sets, [&](LineSet black) {
      const LineSet white = other_lines(n, parity, black);
      return (black & ~with_open[kEven]) != 0 || (white & ~with_open[kOdd]) != 0;
    });
  }
  return by_size;
}

std::uint64_t part_count(const std::vector<LineSet>& list, int log2_part_size) {
  const std::uint64_t part_size = std::uint64_t{1} << log2_part_size;
  return (list.size() + part_size - 1) / part_size;
}

std::vector<LineSet> strided_part(const std::vector<LineSet>& list, std::uint64_t first,
                                  std::uint64_t step) {
  std::vector<LineSet> items;
  for (std::uint64_t index = first; index < list.size(); index += step) {
    items.push_back(list[index]);
  }
  return items;
}

}  // namespace

Tiles::Tiles(const OpenSquares& squares, bool symmetric) {
  const int n = squares.side();
  const auto even_rows = possible_sets(squares, Direction::rows, kEven);
  const auto even_columns = possible_sets(squares, Direction::columns, kEven);
  const auto odd_rows = possible_sets(squares, Direction::rows, kOdd);
  const int q = (39 - n) / 2;
  const int p = n > 30 ? q - 1 : q;
  for (int a = n % 2; a <= (n + 1) / 2; ++a) {
    if (symmetric && n % 2 == 0 && 4 * a < n) continue;
    const int b = a - (n % 2);
    const int d = std::clamp(((2 * (a + b)) - n) / 4, -q, p);
    classes_.push_back({a, even_rows[a], even_columns[a], odd_rows[b],
                        part_count(even_rows[a], p - d), part_count(odd_rows[b], q + d)});
    tiles_ += classes_.back().tiles();
  }
  stride_ = static_cast<std::uint64_t>(Uint128{tiles_} * 0x9E3779B97F4A7C15U >> 64);
  while (std::gcd(stride_, tiles_) != 1) ++stride_;
}

Tile Tiles::of_unit(std::uint64_t unit) const {
  if (tiles_ == 0) return {};
  auto tile = static_cast<std::uint64_t>(Uint128{unit + 1} * stride_ % tiles_);
  auto owner = classes_.begin();
  for (; tile >= owner->tiles(); ++owner) tile -= owner->tiles();
  const std::uint64_t o = tile % owner->odd_parts;
  const std::uint64_t e = tile / owner->odd_parts % owner->even_parts;
  const std::uint64_t c = tile / owner->odd_parts / owner->even_parts;
  return {owner->a, owner->even_columns[c], strided_part(owner->even_rows, e, owner->even_parts),
          strided_part(owner->odd_rows, o, owner->odd_parts)};
}

}  // namespace nqueens::colour::recount
