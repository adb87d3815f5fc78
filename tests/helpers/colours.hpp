// Boards and batches for the colour engine's tests.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/engines/colour/units.hpp"
#include "nqueens/board.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::testing {

/// A board whose rows are each pinned to a colour: row i keeps only its black squares if bit i of
/// `black_rows` is set, and otherwise only its white ones. Bits 0, 2, 4... of `black_even_columns`
/// pin the even columns in the same way.
[[nodiscard]] Board pinned_board(int n, std::uint32_t black_rows,
                                 std::optional<std::uint32_t> black_even_columns = {});

/// N x N boards with N queens, some fixed queens and some blocked squares. Every fourth board has
/// all 8 symmetries.
[[nodiscard]] std::vector<Board> random_square_boards(int count, int max_size, std::uint64_t seed);

/// One small batch for each class among the first 100 units: a single triple, with a few of its
/// prefixes. Every batch has solutions.
[[nodiscard]] std::vector<detail::TripleBatch> slices_by_class(const colour::Units& units);

/// An artificial triple of N=32, with weight 8, whose first search puts every leaf in one entry.
struct SingleEntryTriple {
  detail::ColourBoard board;
  detail::TripleBatch batch;
  Uint128 solutions = 0;  ///< By brute force.
};

/// The entry is as large as it can be without passing `limit`, or just larger if `past` is set.
[[nodiscard]] SingleEntryTriple single_entry_triple(std::uint32_t limit, bool past);

}  // namespace nqueens::testing
