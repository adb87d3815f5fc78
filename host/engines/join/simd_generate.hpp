// The first stage of the CPU join: lists a half's fillings.
#pragma once

#include <array>
#include <optional>
#include <stop_token>

#include "host/engines/join/lists.hpp"
#include "nqueens/detail/join/half.hpp"
#include "nqueens/detail/join/row_sets.hpp"

namespace nqueens::join {

struct GenerateWorkspace {
  const detail::RowSets* row_sets;
  std::array<PartLists, 3> parts;  ///< The half's two parts, and one to build the next column in.
};

/// Writes the keys to `destination`. Returns nothing if that or the workspace is too small. Once
/// `stop` is requested, the lists may be incomplete or missing.
[[nodiscard]] std::optional<Fillings> generate(const detail::Half& half, detail::Key key_bits,
                                               ListView destination, GenerateWorkspace& workspace,
                                               const std::stop_token& stop);

}  // namespace nqueens::join
