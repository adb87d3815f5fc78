// Rows of cells, which give both boards and placements: a line, a quoted string or a bracketed
// list for each row.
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
enum class GridOf : std::uint8_t { board, placement };

inline constexpr char kOpenCell = '.';
inline constexpr char kQueenCell = 'Q';
inline constexpr char kBlockedCell = '#';

struct GridRow {
  std::string cells;
  std::uint64_t line = 0;
  bool follows_gap = false;  ///< A blank line, a heading or the end of a list of rows.
};

/// Whether it has cells, and apart from any comment nothing that a grid has not.
[[nodiscard]] bool is_grid_line(std::string_view line, GridOf kind);

/// Skips comments, headings and frames. Throws `InputError`.
[[nodiscard]] std::vector<GridRow> read_grid_rows(Source source, GridOf kind);

/// The squares that have this cell. Throws `InputError` unless the rows are of one width.
[[nodiscard]] std::vector<Square> squares_with(char cell, std::span<const GridRow> rows,
                                               const Source& source);

}  // namespace nqueens::notation
