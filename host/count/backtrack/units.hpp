// The numbered units of a backtrack count, which depend on the board alone.
//
// A unit is a cross (crosses.hpp) and a path of bits. Each bit keeps one half of the open squares
// of the tightest line, and a line down to one square gets its queen. So the paths of any length
// divide a cross's solutions among them, and a unit is built from its number in microseconds.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/board/position.hpp"
#include "host/count/backtrack/crosses.hpp"
#include "host/schedule/scramble.hpp"

namespace nqueens::backtrack {

struct Unit {
  Position position;
  int weight = 0;  ///< How many solutions of the board each of the position's stands for.
};

/// The part of `position` that the low `halvings` bits of `path` pick, lowest bit first; or
/// nothing, where that part is seen to have no solution.
[[nodiscard]] std::optional<Position> slice(Position position, std::uint64_t path, int halvings);

/// The tree grows about eightfold a row, so this keeps a unit well under a second of one core.
[[nodiscard]] int standard_halvings(int board_size);

/// Numbered positions for the engine to count.
class UnitList {
 public:
  virtual ~UnitList() = default;

  [[nodiscard]] virtual int board_size() const = 0;
  [[nodiscard]] virtual std::uint64_t size() const = 0;
  [[nodiscard]] virtual std::optional<Unit> operator[](std::uint64_t number) const = 0;
};

class Units final : public UnitList {
 public:
  explicit Units(int board_size);

  /// Another path length, which numbers the units differently and gives the same total.
  Units(int board_size, int halvings);

  [[nodiscard]] int board_size() const override { return board_size_; }
  [[nodiscard]] std::uint64_t size() const override { return crosses_.size() << halvings_; }

  /// Numbers are scrambled, so any stretch of them is a fair sample. Some units are empty.
  [[nodiscard]] std::optional<Unit> operator[](std::uint64_t number) const override;

 private:
  int board_size_;
  int halvings_;
  std::vector<Cross> crosses_;
  Scramble scramble_;
};

}  // namespace nqueens::backtrack
