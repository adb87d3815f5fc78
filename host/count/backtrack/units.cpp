#include "host/count/backtrack/units.hpp"

#include <algorithm>
#include <bit>

namespace nqueens::backtrack {
namespace {

using detail::Mask;

Mask upper_half(Mask squares) {
  for (int drop = detail::count_bits(squares) / 2; drop > 0; --drop) {
    squares = detail::without_lowest(squares);
  }
  return squares;
}

}  // namespace

int standard_halvings(int board_size) { return 3 * std::max(0, board_size - 20); }

std::optional<Position> slice(Position position, std::uint64_t path, int halvings) {
  while (halvings > 0 && !position.is_solved()) {
    const Line line = position.tightest_line();
    Mask kept = position.open(line);
    if (kept == 0) return std::nullopt;
    for (; halvings > 0 && !std::has_single_bit(kept); --halvings, path >>= 1) {
      kept = path % 2 == 1 ? upper_half(kept) : kept ^ upper_half(kept);
    }
    if (std::has_single_bit(kept)) {
      position.place(line, std::countr_zero(kept));
    } else {
      position.close(line, position.open(line) ^ kept);
    }
  }
  // A solved board cannot be halved: it belongs to the path that goes on with zeros.
  if (halvings > 0 && path << (64 - halvings) != 0) return std::nullopt;
  return position;
}

Units::Units(int board_size) : Units(board_size, standard_halvings(board_size)) {}

Units::Units(int board_size, int halvings)
    : board_size_(board_size),
      halvings_(halvings),
      crosses_(distinct_crosses(board_size)),
      scramble_(size()) {}

std::optional<Unit> Units::operator[](std::uint64_t number) const {
  const std::uint64_t scrambled = scramble_(number);
  const Cross& cross = crosses_[scrambled >> halvings_];
  const auto position = slice(position_of(cross, board_size_), scrambled, halvings_);
  if (!position) return std::nullopt;
  return Unit{*position, cross.orbit_size};
}

}  // namespace nqueens::backtrack
