// A reader for each form that is read whole, and the test of whether a line begins one.
#pragma once

#include <string_view>

#include "host/notation/placements.hpp"

namespace nqueens::notation {

void read_grids(Source source, Reader& reader);
void read_facts(Source source, Reader& reader);

[[nodiscard]] bool is_fen(std::string_view line);
void read_fen(Source source, Reader& reader);

[[nodiscard]] bool is_algebraic(std::string_view line);
void read_algebraic(Source source, Reader& reader);

[[nodiscard]] bool is_table_header(std::string_view line);
void read_table(Source source, Reader& reader);

}  // namespace nqueens::notation
