// The numbered units of a backtrack count, which depend on the board alone.
//
// A unit is an opening (openings.hpp) and a path of bits. Each bit keeps one half of the open
// squares of the tightest line: 1 the upper half, 0 the lower. A line with one square left gets its
// queen, and the next bit applies to the new tightest line.
//
//   open squares {0, 1, 4, 6, 7}  --1-->  {4, 6, 7}  --0-->  {4}, so a queen goes on 4
//
// The paths of any one length therefore partition an opening's solutions, and a unit is built from
// its number in microseconds.
#pragma once

#include <cstdint>
#include <optional>

#include "host/board/position.hpp"
#include "host/engines/backtrack/openings.hpp"
#include "host/engines/backtrack/tree_size.hpp"
#include "host/support/stride_permutation.hpp"

namespace nqueens::backtrack {

/// The part of `position` that the low `halvings` bits of `path` select, lowest bit first. Returns
/// nothing if that part turns out to have no solution.
[[nodiscard]] std::optional<Position> slice(Position position, std::uint64_t path, int halvings);

/// Numbered positions for the engine to count.
class UnitList {
 public:
  virtual ~UnitList() = default;

  /// The depth whose prefixes are about as much work as the last `rows` rows of a plain board.
  [[nodiscard]] virtual int depth_leaving(int rows) const = 0;

  [[nodiscard]] virtual Game game() const { return {}; }
  [[nodiscard]] virtual std::uint64_t size() const = 0;
  [[nodiscard]] virtual std::optional<Unit> operator[](std::uint64_t number) const = 0;
};

class Units final : public UnitList {
 public:
  /// For a `checked` board that `fits_backtrack`.
  explicit Units(const Board& board);

  // For a plain board.
  explicit Units(int board_size) : Units(Board::square(board_size)) {}
  /// Uses another path length, which numbers the units differently but gives the same total.
  Units(int board_size, int halvings);

  [[nodiscard]] int depth_leaving(int rows) const override;
  [[nodiscard]] Game game() const override { return game_; }
  [[nodiscard]] std::uint64_t size() const override { return openings_.size << halvings_; }

  /// The numbers are permuted, so any range of them is a fair sample. Some units are empty.
  [[nodiscard]] std::optional<Unit> operator[](std::uint64_t number) const override;

 private:
  Game game_;
  int queens_;
  Openings openings_;
  std::optional<TreeSize> tree_;  ///< Empty for a plain board, which needs no estimate.
  int halvings_;
  StridePermutation permutation_;
};

}  // namespace nqueens::backtrack
