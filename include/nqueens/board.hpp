// A board to solve, and a placement of queens on it. Rows and columns count from 0.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "nqueens/run.hpp"

namespace nqueens {

inline constexpr int kMaxBoardSide = 1'000'000'000;

/// The longest side for a board file, and for any exhaustive search.
inline constexpr int kMaxSearchSide = 10'000;

struct Square {
  int row = 0;
  int column = 0;

  auto operator<=>(const Square&) const = default;
};

/// How a piece attacks. A falling diagonal goes down to the right.
enum class RuleSet : std::uint8_t {
  queen,
  toroidal,            ///< A queen, on a square board whose diagonals wrap round.
  superqueen,          ///< A queen that also moves like a knight.
  semiqueen,           ///< Rows, columns and falling diagonals.
  toroidal_semiqueen,  ///< The same, wrapping round.
  half_turn,           ///< Not selectable. The journal of a count of half-turn solutions names it.
};

/// The enumerator's name, with - for _.
[[nodiscard]] std::string_view to_string(RuleSet rules);

struct Board {
  int rows = 8;
  int columns = 8;
  /// The queens in a solution, the fixed ones included. By default, the length of the shorter side.
  std::optional<int> queens{};
  std::vector<Square> fixed{};    ///< Queens that every solution has.
  std::vector<Square> blocked{};  ///< Squares that may not hold a queen. Attacks pass through them.
  RuleSet rules = RuleSet::queen;

  [[nodiscard]] static Board square(int n) { return {n, n}; }

  [[nodiscard]] int queens_wanted() const { return queens.value_or(std::min(rows, columns)); }

  bool operator==(const Board&) const = default;
};

/// Reads Essence', PyCSP3 JSON, ASP facts, MiniZinc data or a grid. "-" is stdin. A note to
/// `control` says how the file was read. Any `rules` override the file's. Throws `InputError`, with
/// the line and the cause.
[[nodiscard]] Board read_board(const std::filesystem::path& path, const Control& control = {},
                               std::optional<RuleSet> rules = {});

/// Stands for the column of a row that has no queen.
inline constexpr int kNoQueen = -1;

/// The column of each row's queen.
class Placement {
 public:
  Placement() = default;

  Placement(std::vector<int> column_of_row, int columns)
      : rows_(static_cast<int>(column_of_row.size())),
        columns_(columns),
        stored_(std::move(column_of_row)) {}

  /// A placement given by a formula, which takes no memory however large it is.
  Placement(int rows, int columns, std::function<int(int row)> column_of_row)
      : rows_(rows), columns_(columns), rule_(std::move(column_of_row)) {}

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int operator[](int row) const { return rule_ ? rule_(row) : stored_[row]; }

 private:
  int rows_ = 0;
  int columns_ = 0;
  std::vector<int> stored_;
  std::function<int(int)> rule_;
};

}  // namespace nqueens
