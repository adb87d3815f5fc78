// Decides which bit of a key stands for which diagonal.
#pragma once

#include "nqueens/detail/join/half.hpp"

namespace nqueens::join {

/// Sets `key_bits` and both halves' `leftward` and `rightward`, from the halves' open squares. Keys
/// get as few bits as possible. The diagonals on which fillings are likeliest to clash get the high
/// word, and the next likeliest get the top bits of each low byte.
void lay_out_keys(detail::Join& join, int board_size);

}  // namespace nqueens::join
