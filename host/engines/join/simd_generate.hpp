// The first stage of the CPU join: lists a half's fillings.
#pragma once

#include <array>
#include <optional>
#include <stop_token>

#include "host/engines/join/lists.hpp"
#include "nqueens/detail/join/half.hpp"
#include "nqueens/detail/join/row_sets.hpp"

namespace nqueens::join {

struct GenerateSpace {
  const detail::RowSets* row_sets;
  std::array<Parts, 3> parts;  ///< The half's two, and one in the making.
};

/// Puts the keys in `room`, or returns nothing if that or the space is too small. Once `stop` is
/// requested the lists may be short, or missing.
[[nodiscard]] std::optional<Fillings> generate(const detail::Half& half, detail::Key key_bits,
                                               List room, GenerateSpace& space,
                                               const std::stop_token& stop);

}  // namespace nqueens::join
