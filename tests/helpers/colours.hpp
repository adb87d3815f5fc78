// Boards and batches for the colour engine's tests.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/engines/colour/units.hpp"
#include "nqueens/board.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::testing {

/// Bit i of `black_rows` leaves row i only its black squares, and otherwise only its white ones.
/// The even columns may be pinned in the same way, by bits 0, 2, 4...
[[nodiscard]] Board pinned_board(int n, std::uint32_t black_rows,
                                 std::optional<std::uint32_t> black_even_columns = {});

/// N x N boards with N queens, some fixed, and blocked squares. A quarter have all 8 symmetries.
[[nodiscard]] std::vector<Board> random_square_boards(int count, int largest, std::uint64_t seed);

/// For each class that the first units have, one triple with few of its prefixes. All have
/// solutions.
[[nodiscard]] std::vector<detail::TripleBatch> slices_by_class(const colour::Units& units);

/// One triple of N=32 with weight 8, made up so that all its first leaves fall on one entry.
struct OneEntry {
  detail::ColourBoard board;
  detail::TripleBatch batch;
  Uint128 solutions = 0;  ///< By brute force.
};

/// The entry is as large as it can be without passing `limit`, or else just past it.
[[nodiscard]] OneEntry one_entry(std::uint32_t limit, bool past);

}  // namespace nqueens::testing
