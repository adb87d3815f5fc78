// Recognises what terminals, spreadsheets and solvers put round their data.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/io/notation/source.hpp"
#include "host/io/notation/tokens.hpp"

namespace nqueens::notation {

/// The line without its prompt and colour codes, with `|` for box-drawing verticals and `;` for an
/// escaped line end. The result may point into `buffer`.
[[nodiscard]] std::string_view without_decoration(std::string_view line, std::string& buffer);

/// Whether the line is like `+---+---+`, `=====` or R's `[,1] [,2]`.
[[nodiscard]] bool is_border(std::string_view line);

/// Whether the line is like `#  1 2 3 4`, where the `#` may head a column of row numbers.
[[nodiscard]] bool is_commented_axis(std::string_view line);

/// Throws `InputError` at a cell such as `#DIV/0!`, which would otherwise pass for a comment.
void reject_error_cells(const SourceText& line);

/// In a line such as `["0100", "0001"]`, turns the numbers into marks.
void mark_quoted_bits(std::vector<LineToken>& tokens);

/// Whether a `word` token is more likely text than a mistyped number such as `2x` or `1-3`.
[[nodiscard]] bool reads_as_word(std::string_view token);

}  // namespace nqueens::notation
