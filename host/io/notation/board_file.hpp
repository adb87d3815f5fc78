// Reads a board file in any of the languages of docs/formats.md.
#pragma once

#include "host/io/notation/source.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {

/// `read_board` for normalised text. The result has been through `checked`.
[[nodiscard]] Board parse_board(SourceText source, const Control& control = {},
                                std::optional<RuleSet> rules = {});

}  // namespace nqueens::notation
