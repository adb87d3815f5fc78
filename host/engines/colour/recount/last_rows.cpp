#include "host/engines/colour/recount/last_rows.hpp"

#include <cstddef>

#include "host/engines/colour/recount/bit_planes.hpp"

namespace nqueens::colour::recount {
namespace {

/// Unlike `std::popcount`, it is inlined and vectorised for every processor.
constexpr std::uint64_t count_bits(std::uint64_t bits) {
  bits -= bits >> 1 & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
  bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU;
  bits += bits >> 8;
  bits += bits >> 16;
  return (bits + (bits >> 32)) & 0x7FU;
}

}  // namespace

void count_last_rows(std::span<const Diagonals> placements, LineSet taken, const Row& first,
                     const Row& second, std::span<std::uint64_t> counts) {
  std::array<int, kMaxLines> columns{};
  int free = 0;
  for (int column = 0; column < kMaxLines; ++column) {
    columns[free] = column;
    if (!has(taken, column) && (first[column].open || second[column].open)) ++free;
  }

  // pairs[i][j] counts the placements that allow both columns[i] of the first row and columns[j] of
  // the second. Whether those two squares attack each other is tested afterwards.
  std::array<std::array<std::uint64_t, kMaxLines>, kMaxLines> pairs{};
  for (std::size_t start = 0; start < placements.size(); start += kBlockSize) {
    const BitPlanes planes(placements.subspan(start));
    std::array<std::uint64_t, kMaxLines> in_second{};
    for (int j = 0; j < free; ++j) in_second[j] = planes.allowing(second[columns[j]]);
    for (int i = 0; i < free; ++i) {
      const std::uint64_t in_first = planes.allowing(first[columns[i]]);
      for (int j = 0; j < free; ++j) pairs[i][j] += count_bits(in_first & in_second[j]);
    }
  }

  for (int i = 0; i < free; ++i) {
    const Cell& one = first[columns[i]];
    for (int j = 0; j < free; ++j) {
      const Cell& other = second[columns[j]];
      if (i == j || one.rising == other.rising || one.falling == other.falling) continue;
      counts[taken | LineSet{1} << columns[i] | LineSet{1} << columns[j]] += pairs[i][j];
    }
  }
}

}  // namespace nqueens::colour::recount
