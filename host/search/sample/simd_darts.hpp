// Exactly uniform solutions, by rejection.
//
// A position has a bound on its solutions, and its children's bounds add up to no more than its
// own. So a dart that moves to each child with the chance of the child's bound over the parent's,
// and is otherwise lost, hits every solution with one chance: 1 / the bound where it began.
//
// Darts are thrown at a rate for each unit of the bound, as a Poisson process. Where a position
// would get many, it is expanded instead, which removes at once those that would be lost. Each
// solution is then hit `rate` times on average, independently of the others.
#pragma once

#include <array>
#include <cstdint>
#include <stop_token>
#include <vector>

#include "host_device/bits.hpp"
#include "host_device/random.hpp"

namespace nqueens::sampling {

/// A partly filled board of at most 32 a side.
struct DartBoard {
  using Columns = std::array<std::int8_t, kMaskBits>;

  int queens = 0;  ///< Still to place.
  int rows = 0;  ///< Yet to be filled or left empty. They come first in `row`, and the last of them
                 ///< is next.
  int columns = 0;  ///< With no queen. They come first in `column` and `open`.
  std::array<std::uint8_t, kMaskBits> row{};
  std::array<std::uint8_t, kMaskBits> column{};
  std::array<Mask, kMaskBits> open{};  ///< The rows in which the column may have its queen.
  Columns column_of_row{};             ///< -1 where there is no queen.
};

[[nodiscard]] double bound_of(const DartBoard& board);

/// Boards with the same solutions between them: at least `count`, unless the search ends first.
[[nodiscard]] std::vector<DartBoard> divide(const DartBoard& board, std::size_t count);

struct Hits {
  std::vector<DartBoard::Columns> solutions;
  bool may_have_solutions = false;  ///< If not, every position was expanded and none was one.
};

/// After a stop the result means nothing.
[[nodiscard]] Hits throw_darts(const DartBoard& board, double rate, Random<HostPhilox> random,
                               const std::stop_token& stop);

}  // namespace nqueens::sampling
