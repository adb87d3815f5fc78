// Settles what `RowReader` left in doubt, and takes off row and column numbers, by looking at all
// the rows together.
#pragma once

#include <vector>

#include "host/io/notation/row.hpp"
#include "host/io/notation/source.hpp"

namespace nqueens::notation {

/// Drops dividers and axis labels, and turns the doubtful rows that are not data into text. Throws
/// `InputError`.
void tidy_rows(std::vector<Row>& rows, const SourceText& source);

/// Turns the row into text.
void demote(Row& row);

}  // namespace nqueens::notation
