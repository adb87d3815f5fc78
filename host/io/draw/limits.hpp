// Limits on the size of pictures. Exceeding one throws `InputError`.
#pragma once

#include <cstddef>

#include "nqueens/board.hpp"

namespace nqueens {

void require_drawable(const Board& board);

/// Counts the pictures that will be held at once, so that too many are refused before their memory
/// is allocated.
class PictureBudget {
 public:
  void add(const Board& board, std::size_t queens);

 private:
  std::size_t pictures_ = 0;
  std::size_t marked_ = 0;  ///< Queens and blocked squares.
};

}  // namespace nqueens
