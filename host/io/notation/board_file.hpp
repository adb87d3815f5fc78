#pragma once

#include "host/io/notation/source.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {

/// `read_board`, for normalised text. The board is `checked`.
[[nodiscard]] Board parse_board(Source source, const Control& control = {});

}  // namespace nqueens::notation
