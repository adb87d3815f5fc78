// Checks the genetic algorithm's best board. It shares no code with the search that scored it.
#pragma once

#include <cstdint>
#include <span>

#include "nqueens/board.hpp"

namespace nqueens {

/// Throws `MachineError` unless `board`, the column of each row, is a permutation with `claimed`
/// conflicts: pairs of queens that share a diagonal, and queens on blocked squares. `on` must be
/// `checked`, and only its fixed queens and blocked squares are read.
void require_conflicts(std::span<const std::uint32_t> board, std::uint64_t claimed,
                       const Board& on = {});

}  // namespace nqueens
