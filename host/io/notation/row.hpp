// What is left of a file without its decoration: rows of cells.
#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/io/notation/source.hpp"
#include "host/system/memory.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {

/// A number, or a mark such as `Q` or `.`. Marks are coded below every number. `-` is `kNoQueen`.
using Cell = int;

/// Stands for any number over `kMaxBoardSide`.
inline constexpr Cell kTooLarge = kMaxBoardSide + 1;
/// An empty field, as in `,Q,,`.
inline constexpr Cell kBlank = -kTooLarge - 1;

/// The cell for one UTF-8 character. Its last three bytes are enough to tell it from others.
constexpr Cell cell_of(std::string_view character) {
  if (is_digit(character[0])) return character[0] - '0';
  if (character[0] == '-') return kNoQueen;
  unsigned code = 0;
  for (const char byte : character) code = (code << 8) | static_cast<unsigned char>(byte);
  return kBlank - static_cast<int>(code & 0xFFFFFF);
}

constexpr bool is_mark(Cell cell) { return cell < kBlank; }
constexpr bool is_letter_mark(Cell cell) {
  return is_mark(cell) && kBlank - cell < 0x80 && is_letter(static_cast<char>(kBlank - cell));
}
constexpr bool is_queen(Cell cell) {
  return cell == cell_of("Q") || cell == cell_of("q") || cell == cell_of("\u265B") ||
         cell == cell_of("\u2655");
}
constexpr bool is_block(Cell cell) { return cell == cell_of("#") || cell == cell_of("*"); }
/// Whether the cell is a usual way to write an empty square.
constexpr bool is_open(Cell cell) {
  return cell == 0 || cell == kBlank || cell == kNoQueen || cell == cell_of(".") ||
         cell == cell_of("_") || cell == cell_of("\u00B7");
}

/// The cell in quotes, for a message.
inline std::string describe_cell(Cell cell) {
  std::string text = cell > kBlank ? std::to_string(cell) : "";
  for (int code = std::max(kBlank, cell) - cell; code != 0; code >>= 8)
    text.insert(0, 1, static_cast<char>(code));
  // `cell_of` drops the lead byte of a four-byte character.
  return in_quotes(!text.empty() && (text[0] & 0xC0) == 0x80 ? "\xF0" + text : text);
}

/// Whether the cells count up by one, as the labels `0 1 2`, `1 2 3` and `a b c` do.
inline bool is_counting(std::span<const Cell> cells) {
  if (cells.size() < 2) return false;
  const int step = cells[0] == cell_of("a") || cells[0] == cell_of("A") ? -1 : 1;
  return (step < 0 || cells[0] == 0 || cells[0] == 1) &&
         std::ranges::adjacent_find(cells, [&](Cell a, Cell b) { return b != a + step; }) ==
             cells.end();
}

/// What comes between a row and the one before it, from the weakest to the strongest.
enum class Break : std::uint8_t {
  none,
  line,
  gap,   ///< A blank line, a rule or text.
  list,  ///< The end of a bracketed list of rows, or a heading such as `Answer: 2`.
};

/// A line, a bracketed list, a quoted string, or one named square.
struct Row {
  enum class Kind : std::uint8_t {
    text,
    letters,    ///< `a b c`, which name a grid's columns.
    size,       ///< `n = 8`, which holds from there on.
    size_fact,  ///< `num(1..8)`, which holds for the whole file.
    numbers,
    picture,  ///< A row of a grid.
    fen,
    // These have two cells, and name one square.
    entry,      ///< `q[1] = 3` or `1: 3`, where the index and the value may differ in base.
    fact,       ///< `queen(1,3)`
    atom,       ///< `at(1,3)`, or any other name that may not mean a queen.
    algebraic,  ///< `c1`, as rank and file.
    named,      ///< `row 1, column 3`, or two cells under such a header.
  };

  Kind kind = Kind::numbers;
  Break before = Break::none;
  /// It may not be data: it stands among words, or looks like a rule (`----`) or a comment. The
  /// file's `Style` decides.
  bool is_loose = false;
  bool is_run = false;  ///< Its cells have nothing between them: `.Q..`.
  bool has_commas = false;
  bool is_indented = false;   ///< Something stands before its first cell.
  bool follows_zero = false;  ///< The text before it ends like `: 0`.
  std::uint64_t line = 0;
  std::uint64_t text_line = 0;  ///< The last line of text since the row before, or 0.
  std::vector<Cell> cells{};
  /// Depends on the kind: the FEN, the name of a fact or an entry, or the start of a line of text.
  /// For a row of one or two numbers, it is the last number as written.
  std::string text{};

  [[nodiscard]] bool has_numbers(std::size_t count) const {
    return kind == Kind::numbers && cells.size() == count;
  }
  [[nodiscard]] bool is_uniform() const {
    return std::ranges::adjacent_find(cells, std::not_equal_to{}) == cells.end();
  }
  /// Whether it could number a grid's columns.
  [[nodiscard]] bool is_axis() const {
    if (has_numbers(1))
      return text.size() > 2 && (kDigits.starts_with(text) || kDigits.substr(1).starts_with(text));
    return kind == Kind::numbers && cells.size() > 2 && is_counting(cells);
  }
};

struct Extent {
  int rows = 0;
  int columns = 0;

  bool operator==(const Extent&) const = default;
};

/// What the user or the file says of every placement.
struct DeclaredSettings {
  std::optional<Extent> extent{};
  std::optional<int> queens{};
  std::optional<int> base{};
  std::optional<RuleSet> rules{};

  bool operator==(const DeclaredSettings&) const = default;
};

/// Makes room for `more` items. Throws if the placement is too long or memory is short.
template <class Item>
void grow(std::vector<Item>& items, std::size_t more, const SourceText& at) {
  const std::size_t size = items.size() + more;
  if (size <= items.capacity()) return;
  if (size > kMaxBoardSide)
    at.fail(fmt::format("a placement may have at most {} rows", kMaxBoardSide));
  const std::size_t capacity =
      items.empty() ? size : std::min<std::size_t>(std::bit_ceil(size), kMaxBoardSide);
  require_memory(static_cast<double>(capacity * sizeof(Item)), "this placement");
  items.reserve(capacity);
}

}  // namespace nqueens::notation
