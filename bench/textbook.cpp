#include "bench/textbook.hpp"

#include "host_device/piece.hpp"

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

/// `leaps` has the squares of this row that a knight's move attacks, and `last` the queen of the
/// row above.
template <class Step>
std::uint64_t search_under(int size, Mask columns, Mask rising, Mask falling, Mask leaps,
                           Mask last) {
  const Mask board = nqueens::low_bits(size);
  if (columns == board) return 1;
  std::uint64_t solutions = 0;
  for (Mask open = board & ~(columns | rising | falling | leaps); open != 0; open &= open - 1) {
    const Mask queen = open & -open;
    Mask up = (rising | queen) << 1;
    Mask down = (falling | queen) >> 1;
    if (Step::kWraps) up = (up & board) | (up > board ? 1 : 0);
    if (Step::kWraps) down |= ((falling | queen) & 1) * (board - (board >> 1));
    solutions += search_under<Step>(
        size, columns | queen, up, Step::kHasBothDiagonals ? down : 0,
        Step::kLeaps ? queen << 2 | queen >> 2 | last << 1 | last >> 1 : 0, queen);
  }
  return solutions;
}

}  // namespace

std::uint64_t textbook_count(int size, nqueens::RuleSet rules) {
  return nqueens::with_step(
      rules, size, [size](auto step) { return search_under<decltype(step)>(size, 0, 0, 0, 0, 0); });
}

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
