// The readers for the placement forms that need the whole file in memory, and the tests of whether
// a line starts each form.
#pragma once

#include <string_view>

#include "host/io/notation/placements.hpp"

namespace nqueens::notation {

void read_grids(SourceText source, ReadContext& context);
void read_facts(SourceText source, ReadContext& context);

[[nodiscard]] bool is_fen(std::string_view line);
void read_fen(SourceText source, ReadContext& context);

[[nodiscard]] bool is_algebraic(std::string_view line);
void read_algebraic(SourceText source, ReadContext& context);

[[nodiscard]] bool is_table_header(std::string_view line);
void read_table(SourceText source, ReadContext& context);

// Helpers that several readers share.

/// How much of a line is examined to detect its form.
inline constexpr std::size_t kMaxHeaderBytes = 1000;

/// Splits the line at spaces, separators, brackets and quotes.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view line);

/// The largest row or column among the squares.
[[nodiscard]] int max_coordinate(const std::vector<Square>& squares);

/// Decides whether each line of squares is a placement of its own. That is so if every line has
/// enough queens for a complete placement, or if one line has enough for the largest coordinate in
/// any line. Otherwise the lines are joined into one placement.
[[nodiscard]] std::vector<ParsedPlacement> group_into_placements(std::vector<ParsedPlacement> lines,
                                                                 const DeclaredSettings& declared);

}  // namespace nqueens::notation
