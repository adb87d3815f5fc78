// Counts the ways to add two more rows to many placements at once. Each square has a bit mask of
// the placements that allow it. For two squares that do not attack each other, the count is the
// number of bits in the AND of their masks.
#pragma once

#include <cstdint>
#include <span>

#include "host/engines/colour/recount/diagonals.hpp"

namespace nqueens::colour::recount {

/// All `placements` occupy the columns `taken`. Each completion adds 1 to `counts[its columns]`.
void count_last_rows(std::span<const Diagonals> placements, LineSet taken, const Row& first,
                     const Row& second, std::span<std::uint64_t> counts);

}  // namespace nqueens::colour::recount
