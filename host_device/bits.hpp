// The bit vocabulary of host and device code. Bit i of a mask is square i of a line.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace nqueens {

using Mask = std::uint32_t;

inline constexpr int kMaskBits = 32;

constexpr Mask bit(int index) { return Mask{1} << index; }

/// The lowest `count` bits, for `count` from 0 to 32.
constexpr Mask low_bits(int count) { return static_cast<Mask>((std::uint64_t{1} << count) - 1); }

/// For a board that is over 32 wide.
using WideMask = std::uint64_t;

inline constexpr int kWideMaskBits = 64;

constexpr WideMask wide_bit(int index) { return WideMask{1} << index; }

/// For `count` from 1 to 64.
constexpr WideMask wide_low_bits(int count) {
  return ~WideMask{0} >> ((kWideMaskBits - count) & (kWideMaskBits - 1));
}

constexpr Mask without_lowest(Mask mask) { return mask & (mask - 1); }

template <std::same_as<WideMask> Wide>
constexpr Wide without_lowest(Wide mask) {
  return mask & (mask - 1);
}

/// The squares that `queens` attack on a parallel line `distance` (0 to 31) away. For example,
/// attacks(0b00100, 2) is 0b10101.
constexpr Mask attacks(Mask queens, unsigned distance) {
  return queens | queens << distance | queens >> distance;
}

/// A population count in plain arithmetic, so that loops over it vectorise even where the CPU has
/// no such instruction.
constexpr int count_bits(Mask mask) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return __popc(mask);
#endif
  mask -= mask >> 1 & 0x55555555U;
  mask = (mask & 0x33333333U) + (mask >> 2 & 0x33333333U);
  mask = (mask + (mask >> 4)) & 0x0F0F0F0FU;
  mask += mask >> 8;
  return static_cast<int>((mask + (mask >> 16)) & 0x3FU);
}

template <std::same_as<WideMask> Wide>
constexpr int count_bits(Wide mask) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return __popcll(mask);
#endif
  mask -= mask >> 1 & 0x5555555555555555U;
  mask = (mask & 0x3333333333333333U) + (mask >> 2 & 0x3333333333333333U);
  return static_cast<int>(((mask + (mask >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/// The first `width` squares in the opposite order.
constexpr WideMask mirrored(WideMask squares, int width) {
  squares = (squares & 0x5555555555555555U) << 1 | (squares >> 1 & 0x5555555555555555U);
  squares = (squares & 0x3333333333333333U) << 2 | (squares >> 2 & 0x3333333333333333U);
  squares = (squares & 0x0F0F0F0F0F0F0F0FU) << 4 | (squares >> 4 & 0x0F0F0F0F0F0F0F0FU);
  WideMask image = 0;
  for (int byte = 0; byte < 8; ++byte, squares >>= 8) image = image << 8 | (squares & 0xFF);
  return image >> (kWideMaskBits - width);
}

}  // namespace nqueens
