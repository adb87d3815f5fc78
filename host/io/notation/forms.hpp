// A reader for each form that is read whole, and the test of whether a line begins one.
#pragma once

#include <string_view>

#include "host/io/notation/placements.hpp"

namespace nqueens::notation {

void read_grids(Source source, Reader& reader);
void read_facts(Source source, Reader& reader);

[[nodiscard]] bool is_fen(std::string_view line);
void read_fen(Source source, Reader& reader);

[[nodiscard]] bool is_algebraic(std::string_view line);
void read_algebraic(Source source, Reader& reader);

[[nodiscard]] bool is_table_header(std::string_view line);
void read_table(Source source, Reader& reader);

// What several of them share.

/// How much of a line is looked at to tell its form.
inline constexpr std::size_t kLongestHeader = 1000;

[[nodiscard]] std::vector<std::string_view> words_of(std::string_view line);

/// Their greatest row or column.
[[nodiscard]] int extent_of(const std::vector<Square>& squares);

/// Lines of squares are a placement each if every one could be whole, or one fills the board.
/// Otherwise they are one together.
[[nodiscard]] std::vector<Written> joined_unless_whole(std::vector<Written> lines,
                                                       const Declared& declared);

}  // namespace nqueens::notation
