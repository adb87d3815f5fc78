// What the readers pass between them: a file as rows of cells, and the placements made from those.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/board.hpp"

namespace nqueens::notation {

/// A number, or a mark such as `Q` or `.`. Marks are coded below every number.
using Cell = int;

/// Stands for any number over `kMaxBoardSide`.
inline constexpr Cell kTooLarge = kMaxBoardSide + 1;
/// An empty field, as in `,Q,,`.
inline constexpr Cell kBlank = -kTooLarge - 1;

/// The mark for one UTF-8 character. Its last three bytes are enough to tell it from others.
constexpr Cell mark(std::string_view character) {
  unsigned code = 0;
  for (const char byte : character) code = (code << 8) | static_cast<unsigned char>(byte);
  return kBlank - static_cast<int>(code & 0xFFFFFF);
}

inline constexpr Cell kDash = mark("-");

constexpr bool is_mark(Cell cell) { return cell <= kBlank; }
constexpr bool is_bit(Cell cell) { return cell == 0 || cell == 1; }
constexpr bool is_letter_mark(Cell cell) {
  return (cell <= mark("a") && cell >= mark("z")) || (cell <= mark("A") && cell >= mark("Z"));
}
/// Whether the mark means a queen whatever the other marks are.
constexpr bool is_queen(Cell cell) {
  return cell == mark("Q") || cell == mark("q") || cell == mark("\u265B") || cell == mark("\u2655");
}
/// Whether the cell is a usual way to write an empty square.
constexpr bool is_open(Cell cell) {
  return cell == 0 || cell == kBlank || cell == kDash || cell == mark(".") || cell == mark("_") ||
         cell == mark("\u00B7");
}

/// The cell in quotes, for a message.
[[nodiscard]] std::string describe_cell(Cell cell);

/// Whether the cells count up by one, as the labels `0 1 2`, `1 2 3` and `a b c` do.
[[nodiscard]] bool is_counting(std::span<const Cell> cells);

struct Extent {
  int rows = 0;
  int columns = 0;

  bool operator==(const Extent&) const = default;
};

/// One placement, in the file's own numbering.
struct ParsedPlacement {
  std::string_view form;  ///< The name of the form, for the user.
  std::uint64_t line = 0;
  bool may_be_one_based = true;  ///< Whether it may be 0- or 1-based. If false, it is 0-based.
  std::optional<int> base{};     ///< The base that its form always has.
  std::optional<Extent> extent{};
  bool extent_is_stated = false;  ///< The file also gives the extent in numbers.
  /// Only one of these is filled: the queen's column in each row, or the queens' squares.
  std::vector<int> list{};
  std::vector<Square> squares{};
};

/// Settings that hold for every placement in a file.
struct DeclaredSettings {
  std::optional<Extent> extent{};
  std::optional<int> queens{};
  std::optional<int> base{};

  bool operator==(const DeclaredSettings&) const = default;
};

/// What comes between a row and the one before it, from the weakest to the strongest.
enum class Break : std::uint8_t {
  none,
  line,
  gap,   ///< A blank line, a divider or text.
  list,  ///< The end of a bracketed list of rows, or a heading such as `Answer: 2`.
};

/// A line, a bracketed list or a quoted string.
struct Row {
  enum class Kind : std::uint8_t {
    cells,
    text,       ///< A line with no data. If it ends like `: 7`, that number is its one cell.
    size,       ///< `n = 8`
    size_fact,  ///< `num(1..8)`, which holds for the whole file.
    placement,  ///< A whole one: FEN, or the rows of a grid put together.
    // These have two cells, and name one square.
    entry,      ///< `q[1] = 3` or `1: 3`, where the index and the value may differ in base.
    fact,       ///< `queen(1,3)`
    atom,       ///< `at(1,3)`, or any other name that may not mean a queen.
    algebraic,  ///< `c1`, as rank and file.
    named,      ///< `row 1, column 3`, or two cells under such a header.
  };

  Kind kind = Kind::cells;
  Break before = Break::none;
  bool is_run = false;  ///< Its cells have nothing between them: `2413`, `.Q..`.
  bool has_commas = false;
  bool is_indented = false;
  bool is_labelled = false;  ///< It follows a word, so its first number may belong to that.
  /// It may be part of a title or a comment. The rest of the file decides.
  bool is_doubtful = false;
  std::uint64_t line = 0;
  std::vector<Cell> cells{};
  std::string text{};  ///< The start of a text line, or the name of an entry or an atom.
  std::shared_ptr<ParsedPlacement> placement{};

  [[nodiscard]] bool has_cells() const { return kind == Kind::cells; }
  [[nodiscard]] bool is_data() const {
    return kind != Kind::text && kind != Kind::size && kind != Kind::size_fact;
  }
  /// Whether it is one number, of however many digits.
  [[nodiscard]] bool is_lone() const { return has_cells() && (is_run || cells.size() == 1); }
  /// The value of a lone number.
  [[nodiscard]] Cell number() const;
  [[nodiscard]] bool is_uniform() const {
    return std::ranges::adjacent_find(cells, std::not_equal_to{}) == cells.end();
  }
  /// Whether it could number a grid's columns.
  [[nodiscard]] bool is_axis() const {
    return has_cells() && cells.size() > 2 && is_counting(cells);
  }
  /// Whether it can only belong to a grid. Its first and last cells may be labels.
  [[nodiscard]] bool is_drawn() const;
  [[nodiscard]] bool may_be_in_grid() const {
    return is_drawn() || (has_cells() && cells.size() > 2 && std::ranges::max(cells) <= 1);
  }
};

/// Removes the rows that `is_dropped` selects by index, and keeps the breaks that they made.
void drop_rows(std::vector<Row>& rows, const std::vector<bool>& is_dropped);

}  // namespace nqueens::notation
