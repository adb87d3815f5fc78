// Boards that need not be permutations, and their scores by the definition.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace nqueens::testing {

/// `count` boards, one after another, with each queen in a random column.
[[nodiscard]] std::vector<std::int64_t> random_columns(std::size_t count, std::size_t n);

/// Compares every pair of queens of each board.
[[nodiscard]] std::vector<std::uint64_t> attacking_pairs(const std::vector<std::int64_t>& columns,
                                                         std::size_t n);

}  // namespace nqueens::testing
