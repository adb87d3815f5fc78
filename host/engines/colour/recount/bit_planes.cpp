#include "host/engines/colour/recount/bit_planes.hpp"

#include <algorithm>

namespace nqueens::colour::recount {
namespace {

using Matrix = std::array<std::uint64_t, kBlockSize>;

/// One of the six rounds of a 64 x 64 transpose. Write an entry's word number and bit number in
/// binary. A round swaps the word number's top digit with the bit number's digit of value `Digit`,
/// and then rotates the word number left by one digit. For `Digit` = 32:
///
///     word abcdef, bit uvwxyz  ->  word bcdefu, bit avwxyz
template <int Digit>
void swap_digits(const Matrix& from, Matrix& to) {
  constexpr std::uint64_t kWithoutDigit = ~std::uint64_t{0} / ((std::uint64_t{1} << Digit) + 1);
  for (std::size_t i = 0; i < kBlockSize / 2; ++i) {
    const std::uint64_t upper = from[i];
    const std::uint64_t lower = from[i + (kBlockSize / 2)];
    const std::uint64_t change = (upper >> Digit ^ lower) & kWithoutDigit;
    to[2 * i] = upper ^ change << Digit;
    to[(2 * i) + 1] = lower ^ change;
  }
}

void transpose(Matrix& matrix) {
  Matrix other;
  swap_digits<32>(matrix, other);
  swap_digits<16>(other, matrix);
  swap_digits<8>(matrix, other);
  swap_digits<4>(other, matrix);
  swap_digits<2>(matrix, other);
  swap_digits<1>(other, matrix);
}

}  // namespace

BitPlanes::BitPlanes(std::span<const Diagonals> placements) {
  const std::size_t size = std::min(kBlockSize, placements.size());
  std::copy_n(placements.begin(), size, taking_.begin());
  std::fill(taking_.begin() + size, taking_.end(), ~Diagonals{0});  // Padding allows no square.
  transpose(taking_);
}

}  // namespace nqueens::colour::recount
