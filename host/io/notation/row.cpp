#include "host/io/notation/row.hpp"

#include <utility>

#include "host/io/notation/source.hpp"

namespace nqueens::notation {

std::string describe_cell(Cell cell) {
  if (!is_mark(cell)) return in_quotes(std::to_string(cell));
  std::string text;
  for (int code = kBlank - cell; code != 0; code >>= 8) text.insert(0, 1, static_cast<char>(code));
  // `mark` drops the lead byte of a four-byte character.
  if (!text.empty() && is_continuation_byte(text[0])) text.insert(0, "\xF0");
  return in_quotes(text);
}

bool is_counting(std::span<const Cell> cells) {
  if (cells.size() < 2) return false;
  const bool are_letters = cells[0] == mark("a") || cells[0] == mark("A");
  const int step = are_letters ? mark("b") - mark("a") : 1;
  return (are_letters || is_bit(cells[0])) &&
         std::ranges::adjacent_find(cells, [&](Cell a, Cell b) { return b != a + step; }) ==
             cells.end();
}

Cell Row::number() const {
  if (cells.size() == 1) return cells[0];
  std::int64_t value = 0;
  for (const Cell digit : cells) {
    if (is_mark(digit)) return digit;
    if (value < kTooLarge) value = (10 * value) + digit;
  }
  return static_cast<Cell>(std::min<std::int64_t>(value, kTooLarge));
}

bool Row::is_drawn() const {
  if (!has_cells()) return false;
  for (std::size_t i = 1; i + 1 < cells.size(); ++i) {
    if (cells[i] > 1) return false;
  }
  // In a list, a dash is an empty row.
  return std::ranges::any_of(cells, [&](Cell cell) {
    return is_mark(cell) && cell != kBlank && (cell != kDash || is_run);
  });
}

void drop_rows(std::vector<Row>& rows, const std::vector<bool>& is_dropped) {
  std::size_t kept = 0;
  Break before = Break::none;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    before = std::max(before, rows[i].before);
    if (is_dropped[i]) continue;
    if (kept != i) rows[kept] = std::move(rows[i]);
    rows[kept++].before = std::exchange(before, Break::none);
  }
  rows.resize(kept);
}

}  // namespace nqueens::notation
