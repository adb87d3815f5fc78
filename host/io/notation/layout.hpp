// Decides how a file's rows of numbers make up its placements.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "host/io/notation/row.hpp"
#include "host/io/notation/source.hpp"

namespace nqueens::notation {

enum class Shape : std::uint8_t {
  lists,   ///< Each row is a placement: `1 3 0 2`.
  digits,  ///< Each number is a placement: `2413`.
  column,  ///< Each row is one queen's column.
  pairs,   ///< Each row is one queen's square.
};

/// What to leave out of the rows of numbers, in the words of pandas.
struct Margins {
  bool header = false;  ///< The first row.
  bool index = false;   ///< The first number of each row.
};

struct Layout {
  Shape shape = Shape::lists;
  /// Whether a lone number is a placement of one row. Otherwise it is a size or a count.
  bool has_one_row = false;
  /// The weakest break that ends a placement which is given one queen at a time.
  Break separator = Break::list;
};

/// Joins the lines of a list that is wrapped without brackets, and turns a SAT solver's literals
/// into the 0s and 1s of a grid. Throws `InputError`.
void join_wrapped_rows(std::vector<Row>& rows, const DeclaredSettings& declared,
                       const SourceText& source);

/// Splits a size line such as `6 10` into two lone numbers.
void split_size_lines(std::vector<Row>& rows, const DeclaredSettings& declared);

/// The margins that the rows look as if they could have.
[[nodiscard]] std::vector<Margins> plausible_margins(std::span<const Row> all);

/// Takes the margins off a row. Returns false if it is the header. `margins.header` is then
/// cleared.
bool trim_margins(Row& row, Margins& margins);

/// `rows` have had their margins trimmed. They are the start of the file unless `is_whole_file`.
[[nodiscard]] Layout choose_layout(std::span<const Row> rows, const DeclaredSettings& declared,
                                   bool is_whole_file);

}  // namespace nqueens::notation
