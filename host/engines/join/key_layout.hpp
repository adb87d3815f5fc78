#pragma once

#include "nqueens/detail/join/half.hpp"

namespace nqueens::join {

/// Gives each diagonal its mark, from the halves' open squares. Keys get as few bits as they can.
/// The diagonals on which fillings are likeliest to clash get the high word, and then the top of
/// each low byte.
void lay_out_keys(detail::Join& join, int board_size);

}  // namespace nqueens::join
