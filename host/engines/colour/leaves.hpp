// What the CPU does at the leaves. It is scalar code, which beats gathers and scatters here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "nqueens/detail/colour/triples.hpp"

namespace nqueens::colour {

/// Adds one to each entry, and returns how many that was.
inline std::uint64_t count_leaves(std::uint32_t* table, std::span<const std::uint16_t> indices) {
#pragma GCC unroll 16
  for (const std::uint16_t index : indices) ++table[index];
  return indices.size();
}

/// The sum of the entries.
inline std::uint64_t read_leaves(const std::uint32_t* table,
                                 std::span<const std::uint16_t> indices) {
  std::uint64_t sum = 0;
  // A 32-bit addition can take its operand straight from the table.
  for (; indices.size() >= detail::kEntriesPerWord;
       indices = indices.subspan(detail::kEntriesPerWord)) {
    std::uint32_t some = 0;
    for (std::size_t i = 0; i < detail::kEntriesPerWord; ++i) some += table[indices[i]];
    sum += some;
    asm("" : "+r"(sum));  // Keeps the compiler from vectorising the loop.
  }
  for (const std::uint16_t index : indices) sum += table[index];
  return sum;
}

}  // namespace nqueens::colour
