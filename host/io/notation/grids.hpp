// Finds the grids among a file's rows, and works out which of their marks are queens.
#pragma once

#include <span>
#include <vector>

#include "host/io/notation/row.hpp"
#include "host/io/notation/source.hpp"

namespace nqueens::notation {

// These throw `InputError`.

/// Whether any of the rows belong to a grid.
[[nodiscard]] bool has_grid(std::vector<Row>& rows, const DeclaredSettings& declared);

/// Replaces the rows of each grid with one row of kind `placement`.
void gather_grids(std::vector<Row>& rows, const DeclaredSettings& declared,
                  const SourceText& source);

/// Checks that the rows are of one width, and not too wide.
void require_rectangle(std::span<Row* const> grid, const SourceText& source);

}  // namespace nqueens::notation
