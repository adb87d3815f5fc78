#include "host/smc/squares.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <tuple>

#include "host/support/huge_pages.hpp"
#include "host/support/stop.hpp"

namespace nqueens::smc {

Squares::Squares(const Board& board, const std::stop_token& stop)
    : sizes{.rows = board.rows, .stride = (board.columns + kChunk - 1) / kChunk * kChunk},
      columns(board.columns),
      has_fixed_queens(!board.fixed.empty()) {
  std::vector<std::uint8_t> is_free(sizes.lines(), 1);
  std::vector<bool> is_filled(board.rows);
  for (const auto [row, column] : board.fixed) {
    is_free[column] = is_free[sizes.rising(row) + column] = is_free[sizes.falling(row) + column] =
        0;
    is_filled[row] = true;
  }
  const auto open_in = [&](int row, std::uint8_t* open) {
    throw_if_stopped(stop);
    const std::uint8_t* free = is_free.data();
    const std::uint8_t* rising = free + sizes.rising(row);
    const std::uint8_t* falling = free + sizes.falling(row);
    for (int column = 0, end = columns; column < end; ++column)
      open[column] = free[column] & rising[column] & falling[column];
    for (const Square square : std::ranges::equal_range(board.blocked, row, {}, &Square::row))
      open[square.column] = 0;
  };
  // Rows with far fewer squares go first. Then the central ones do, whose queens attack most.
  std::vector<std::tuple<unsigned, int, int>> order;
  std::vector<std::uint8_t> open(columns);
  std::vector<std::uint8_t> in_any(columns);
  for (int row = 0; row < board.rows; ++row) {
    if (is_filled[row]) continue;
    open_in(row, open.data());
    std::ranges::transform(open, in_any, in_any.begin(), std::bit_or<>());
    if (const unsigned count = std::reduce(open.begin(), open.end(), 0U); count > 0)
      order.emplace_back(std::bit_width(std::min(count, 16U)), std::abs((2 * row) + 1 - board.rows),
                         row);
  }
  std::ranges::sort(order);
  const int wanted = board.queens_wanted() - static_cast<int>(board.fixed.size());
  sizes.steps = static_cast<int>(order.size());
  sizes.skips = sizes.steps - wanted;
  spare_columns = std::reduce(in_any.begin(), in_any.end(), 0) - wanted;
  reserve_huge(weights, order.size() * sizes.stride);
  weights.resize(order.size() * sizes.stride);
  for (const auto& [size, off_centre, own] : order) {
    open_in(own, row(static_cast<int>(row_of_step.size())).data());
    row_of_step.push_back(static_cast<std::uint16_t>(own));
  }
}

}  // namespace nqueens::smc
