// What is too large to draw. These throw `InputError`.
#pragma once

#include <cstddef>

#include "nqueens/board.hpp"

namespace nqueens {

void require_drawable(const Board& board);

/// Adds up pictures that are to be held together, before any memory is taken for them.
class PictureBudget {
 public:
  void add(const Board& board, std::size_t queens);

 private:
  std::size_t pictures_ = 0;
  std::size_t marked_ = 0;
};

}  // namespace nqueens
