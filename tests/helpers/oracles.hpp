// Slow counts that share no code with the searches under test, and inputs for them.
#pragma once

#include <cstdint>
#include <vector>

#include "host/board/position.hpp"
#include "host/engines/backtrack/units.hpp"
#include "host/engines/reference/search.hpp"
#include "host/schedule/record.hpp"
#include "host_device/shape.hpp"

namespace nqueens::testing {

/// Tries every square of every row against every earlier queen.
[[nodiscard]] std::uint64_t brute_force(const Shape& shape);

/// Shapes of 0 to 8 rows, with any gaps and any of the 32 squares. A few rows have no open square.
[[nodiscard]] std::vector<Shape> random_shapes(int count, std::uint64_t seed);

/// A board with a few open squares in each row, among them those of a solution if one is easily
/// had. Its `queens` is set.
[[nodiscard]] Board sparse_board(int size, RuleSet rules, std::uint64_t seed);

[[nodiscard]] Shape rectangle(int rows, int columns);

/// Needs the deepest possible stack: 32 rows, each with a few squares, including a known solution.
[[nodiscard]] Shape tallest_shape();

/// More than 2^32 solutions, and fewer than that for each square of its first row.
[[nodiscard]] Shape shape_past_32_bits();

[[nodiscard]] reference::Queens queens_of(const Position& position);

/// The weighted solutions of some units, by the reference engine.
[[nodiscard]] Uint128 count_by_reference(const backtrack::Units& units, UnitRange range);

/// Units of a large board, cut until about a dozen rows are left.
[[nodiscard]] backtrack::Units deep_units(int board_size);

}  // namespace nqueens::testing
