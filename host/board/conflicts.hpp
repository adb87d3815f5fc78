// Checks the genetic algorithm's best board. It shares no code with the search that scored it.
#pragma once

#include <cstdint>
#include <span>

namespace nqueens {

/// Throws `MachineError` unless `board`, the column of each row, is a permutation in which exactly
/// `claimed` pairs of queens share a diagonal.
void require_conflicts(std::span<const std::uint32_t> board, std::uint64_t claimed);

}  // namespace nqueens
