// What each set of rules means. The searches, the checker and the names all come from this table,
// so a new combination of these moves needs only an enumerator and a row.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <type_traits>

#include "host_device/bits.hpp"
#include "nqueens/board.hpp"

namespace nqueens {

/// Every piece attacks along its row, its column and its falling diagonal.
struct Piece {
  std::string_view name;
  bool has_both_diagonals = true;
  bool wraps = false;
  bool leaps = false;      ///< Like a knight. A leap cannot wrap.
  bool has_image = false;  ///< It comes with a second queen, where a half turn would take it.
  int max_side =
      32;  ///< For the backtrack engine. Over 32 needs a second, wide, copy of each search.
};

/// In the order of `RuleSet`.
inline constexpr std::array kPieces{
    Piece{.name = "queen", .max_side = 64},
    Piece{.name = "toroidal", .wraps = true, .max_side = 37},
    Piece{.name = "superqueen", .leaps = true},
    Piece{.name = "semiqueen", .has_both_diagonals = false},
    Piece{.name = "toroidal-semiqueen", .has_both_diagonals = false, .wraps = true, .max_side = 37},
    Piece{.name = "half-turn", .has_image = true, .max_side = 40},
};

constexpr const Piece& piece_of(RuleSet rules) {
  return kPieces.at(static_cast<std::size_t>(rules));
}

inline constexpr std::array<Square, 8> kLeaps{
    {{1, -2}, {1, 2}, {2, -1}, {2, 1}, {-1, -2}, {-1, 2}, {-2, -1}, {-2, 1}}};

/// The squares that a piece on `square` attacks on the parallel line that is `down` further on.
/// Some may be off the board. Any image is left out.
constexpr WideMask attacked_by(const Piece& piece, int square, int down, int width) {
  const WideMask own = wide_bit(square);
  const auto moved = [&](int by) {
    if (piece.wraps && square + by < 0) by += width;
    if (piece.wraps && square + by >= width) by -= width;
    return by < 0 ? own >> -by : own << by;
  };
  WideMask attacked = own | moved(down) | (piece.has_both_diagonals ? moved(-down) : 0);
  if (const int distance = down < 0 ? -down : down; piece.leaps && distance <= 2)
    attacked |= moved(3 - distance) | moved(distance - 3);
  return attacked;
}

/// The policy with which a backtrack search is compiled: a piece, and masks of `kBits` bits.
template <std::size_t kIndex, int kBits>
struct Step {
  using Word = std::conditional_t<kBits == kMaskBits, Mask, WideMask>;

  static constexpr bool kIsWide = kBits > kMaskBits;
  static constexpr bool kHasBothDiagonals = kPieces[kIndex].has_both_diagonals;
  static constexpr bool kWraps = kPieces[kIndex].wraps;
  static constexpr bool kLeaps = kPieces[kIndex].leaps;
  static constexpr bool kHasImage = kPieces[kIndex].has_image;
};

using QueenStep = Step<0, kMaskBits>;

/// Returns `visit(Step())`, for a board that is at most the piece's `max_side` wide.
template <std::size_t kIndex = 0, class Visit>
auto with_step(RuleSet rules, int width, Visit visit) {
  if constexpr (kIndex + 1 < kPieces.size()) {
    if (static_cast<std::size_t>(rules) != kIndex)
      return with_step<kIndex + 1>(rules, width, visit);
  }
  if constexpr (kPieces[kIndex].max_side > kMaskBits) {
    if (width > kMaskBits) return visit(Step<kIndex, kWideMaskBits>());
  }
  return visit(Step<kIndex, kMaskBits>());
}

}  // namespace nqueens
