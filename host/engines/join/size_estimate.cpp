#include "host/engines/join/size_estimate.hpp"

#include <array>
#include <bit>

namespace nqueens::join {
namespace {

using detail::DiagonalMask;
using detail::Half;
using detail::Mask;

/// One random descent: places a queen in each column in turn, on a random row that fits, with part
/// 0 on `first_rows`. Returns the product of the numbers of choices, or zero at a dead end. The
/// mean of many descents is the number of fillings.
double descend(const Half& half, Mask first_rows, std::mt19937& random) {
  std::array<Mask, 2> free_rows{first_rows,
                                half.other_rows(static_cast<std::uint16_t>(first_rows))};
  DiagonalMask taken;
  double ways = half.sets();
  for (int slot = 0; slot < half.rows; ++slot) {
    const Half::Column column = half.columns[slot];
    Mask& rows = free_rows[slot < half.first_part_size ? 0 : 1];
    Mask fitting = 0;
    for (Mask left = rows & column.open; left != 0; left &= left - 1) {
      if (!half.square(std::countr_zero(left), column).clashes(taken)) fitting |= left & (0 - left);
    }
    if (fitting == 0) return 0;
    ways *= std::popcount(fitting);
    const Mask row = random_bit_of(fitting, random);
    rows ^= row;
    taken = taken | half.square(std::countr_zero(row), column);
  }
  return ways;
}

}  // namespace

Mask random_bit_of(Mask bits, std::mt19937& random) {
  for (auto skipped = random() % std::popcount(bits); skipped > 0; --skipped) bits &= bits - 1;
  return bits & (0 - bits);
}

double estimate_fillings(const Half& half, const detail::RowSets& row_sets, std::mt19937& random) {
  constexpr int kDescents = 600;
  const auto sets = row_sets.of_size(half.first_part_size);
  double total = 0;
  for (int i = 0; i < kDescents; ++i) total += descend(half, sets[random() % half.sets()], random);
  return total / kDescents;
}

}  // namespace nqueens::join
