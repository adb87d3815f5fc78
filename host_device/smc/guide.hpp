// What steers the sequential Monte Carlo estimate of one board. None of it can bias the estimate: a
// poor guide only makes it vary more. docs/internals/estimator.md has the method.
#pragma once

#include <cstdint>

namespace nqueens::smc {

/// Rows are scanned in chunks of this many squares.
inline constexpr int kChunk = 32;
inline constexpr int kMaxEndgame = 16;
inline constexpr int kMaxStages = 48;

/// A base-2 logarithm, in units of 2^-12.
using Log = std::int32_t;
inline constexpr int kLogBits = 12;

/// A step before which a particle may be copied or dropped.
struct Stage {
  int step = 0;
  int is_set = 0;    ///< Until a particle has reached the stage, it has no level.
  Log level = 0;     ///< The promise that is worth one particle.
  Log per_skip = 0;  ///< What an empty row adds to a particle's promise.
};

/// A view. A step fills one row. A line is a column or a diagonal, and a board's lines are:
///
///   | columns: `stride` | rising diagonals: `rows` + `stride` | falling ones: as many |
struct Guide {
  int rows = 0;
  int stride = 0;  ///< The columns, rounded up to whole chunks.
  int steps = 0;
  int skips = 0;    ///< The steps that leave their row empty.
  int endgame = 0;  ///< The last steps, whose completions are counted exactly.
  int stage_count = 0;
  int roots = 1;  ///< The particles with which a population starts.
  const std::uint16_t* row_of_step = nullptr;
  /// For each step, `stride` weights. A square that can never hold a queen has 0.
  const std::uint8_t* weights = nullptr;
  const Stage* stages = nullptr;
  /// For each stage and each line, what the line adds to a particle's promise while it is free.
  const std::int16_t* prices = nullptr;

  [[nodiscard]] constexpr int lines() const { return (3 * stride) + (2 * rows); }
  /// The lines through a row's square in column 0.
  [[nodiscard]] constexpr int rising(int row) const { return stride + row; }
  [[nodiscard]] constexpr int falling(int row) const { return lines() - stride - 1 - row; }
};

}  // namespace nqueens::smc
