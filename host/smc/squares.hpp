// The part of a board that the estimator has to fill.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "host_device/smc/guide.hpp"
#include "nqueens/board.hpp"

namespace nqueens::smc {

struct Squares {
  /// The board must be `checked`, and no taller than it is wide. Throws `Stopped`.
  Squares(const Board& board, const std::stop_token& stop);

  [[nodiscard]] std::span<std::uint8_t> row(int step) {
    return std::span(weights).subspan(std::size_t{1} * step * sizes.stride, sizes.stride);
  }
  [[nodiscard]] const std::uint8_t* row(int step) const {
    return &weights[std::size_t{1} * step * sizes.stride];
  }
  [[nodiscard]] int queens() const { return sizes.steps - sizes.skips; }

  Guide sizes;  ///< With no arrays. `skips` is negative if too few rows have an open square.
  int columns = 0;
  int spare_columns = 0;  ///< Those with an open square that will get no queen.
  bool has_fixed_queens = false;
  std::vector<std::uint16_t> row_of_step;  ///< The rows that have an open square.
  std::vector<std::uint8_t> weights;       ///< As in a `Guide`. At first, an open square has 1.
};

}  // namespace nqueens::smc
