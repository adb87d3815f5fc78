// Parses grids of cells, for boards and for placements. A row is a line, a quoted string or a
// bracketed list.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/notation/source.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {

/// A `*` is a blocked square on a board, and a queen in a placement.
enum class GridKind : std::uint8_t { board, placement };

inline constexpr char kOpenCell = '.';
inline constexpr char kQueenCell = 'Q';
inline constexpr char kBlockedCell = '#';

struct GridRow {
  std::string cells;
  std::uint64_t line = 0;
  bool follows_gap = false;  ///< After a blank line, a heading or the end of a list of rows.
};

/// Whether the line has at least one cell and, outside any comment, only grid characters.
[[nodiscard]] bool is_grid_line(std::string_view line, GridKind kind);

/// Skips comments, headings and borders. Throws `InputError`.
[[nodiscard]] std::vector<GridRow> read_grid_rows(SourceText source, GridKind kind);

/// The squares that hold `cell`. Throws `InputError` unless the rows are of one width.
[[nodiscard]] std::vector<Square> squares_with(char cell, std::span<const GridRow> rows,
                                               const SourceText& source);

}  // namespace nqueens::notation
