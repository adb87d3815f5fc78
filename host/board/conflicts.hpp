#pragma once

#include <cstdint>
#include <span>

namespace nqueens {

/// Throws `MachineError` unless the board, a column for each row, is a permutation with just this
/// many pairs of queens on one diagonal. It shares no code with the searches whose answers it
/// checks.
void require_conflicts(std::span<const std::uint32_t> board, std::uint64_t claimed);

}  // namespace nqueens
