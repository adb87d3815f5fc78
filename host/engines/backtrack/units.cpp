#include "host/engines/backtrack/units.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "host/board/rules.hpp"

namespace nqueens::backtrack {
namespace {

WideMask upper_half(WideMask squares) {
  for (int drop = count_bits(squares) / 2; drop > 0; --drop) {
    squares = without_lowest(squares);
  }
  return squares;
}

/// Aims for 2^14 units, which is enough to share out. There are fewer if a unit would have under
/// 2^14 nodes, and more if it would have over 2^26.
int halvings_for(const TreeSize& tree, std::uint64_t openings) {
  constexpr int kMaxUnitBits = 56;
  const auto opening_bits = static_cast<int>(std::bit_width(openings));
  const int node_bits = tree.bits_per_opening() + opening_bits;
  const int unit_bits = std::max(std::min(node_bits - 14, 14), node_bits - 26);
  return std::max(0, std::min(unit_bits, kMaxUnitBits) - opening_bits);
}

/// The path length for a plain board. The tree grows about eightfold for each step in N, so three
/// more bits per step keep a unit well under a second on one core.
int standard_halvings(int board_size) { return 3 * std::max(0, board_size - 20); }

}  // namespace

std::optional<Position> slice(Position position, std::uint64_t path, int halvings) {
  while (halvings > 0 && !position.is_solved()) {
    const Line line = position.tightest_line();
    WideMask kept = position.open(line);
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
  // A solved position cannot be halved, so it belongs to the one path whose remaining bits are 0.
  if (halvings > 0 && path << (64 - halvings) != 0) return std::nullopt;
  return position;
}

Units::Units(const Board& board)
    : game_{board.rules, static_cast<std::uint8_t>(std::max(board.rows, board.columns))},
      queens_(board.queens_wanted()),
      openings_(openings_of(board)),
      tree_(is_plain(board) ? std::nullopt : std::optional(TreeSize(openings_))),
      halvings_(tree_ ? halvings_for(*tree_, openings_.size) : standard_halvings(queens_)),
      permutation_(size()) {}

Units::Units(int board_size, int halvings)
    : queens_(board_size),
      openings_(openings_of(Board::square(board_size))),
      halvings_(halvings),
      permutation_(size()) {}

int Units::depth_leaving(int rows) const {
  // Roughly the number of nodes in the last `rows` rows of a plain board.
  const auto nodes = static_cast<std::uint64_t>(std::pow(6, rows - 7));
  return tree_ ? tree_->depth_leaving(nodes) : std::max(1, queens_ - rows);
}

std::optional<Unit> Units::operator[](std::uint64_t number) const {
  const std::uint64_t permuted = permutation_(number);
  const std::optional<Unit> opening = openings_.at(permuted >> halvings_);
  if (!opening) return std::nullopt;
  const auto position = slice(opening->position, permuted, halvings_);
  if (!position) return std::nullopt;
  return Unit{*position, opening->weight};
}

}  // namespace nqueens::backtrack
