#include "bench/textbook.hpp"

namespace bench {
namespace {

using Mask = std::uint32_t;

std::uint64_t search(Mask board, Mask columns, Mask rising, Mask falling) {
  if (columns == board) return 1;
  std::uint64_t solutions = 0;
  for (Mask open = board & ~(columns | rising | falling); open != 0; open &= open - 1) {
    const Mask queen = open & -open;
    solutions += search(board, columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
  }
  return solutions;
}

}  // namespace

std::uint64_t textbook_count(int size) {
  const Mask board = (Mask{1} << size) - 1;
  std::uint64_t solutions = 0;
  for (int column = 0; 2 * column < size; ++column) {
    const Mask queen = Mask{1} << column;
    const int mirror_images = (2 * column) + 1 == size ? 1 : 2;
    solutions += mirror_images * search(board, queen, queen << 1, queen >> 1);
  }
  return solutions;
}

}  // namespace bench
