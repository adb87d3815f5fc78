// Reads the lines that name their queens' squares: facts, indexed variables, "row 1, column 3",
// algebraic notation and FEN.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "host/io/notation/source.hpp"
#include "host/io/notation/tokens.hpp"

namespace nqueens::notation {

enum class Axis : std::uint8_t { row, column };

/// The axis that a word such as "Row", "col" or "x" names.
[[nodiscard]] std::optional<Axis> axis_named(std::string_view word);

/// The line's rows, or none if it is in none of these forms. Throws `InputError`.
[[nodiscard]] std::vector<Row> read_named_squares(Tokens tokens, const SourceText& line);

}  // namespace nqueens::notation
