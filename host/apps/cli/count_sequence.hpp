// `count` over a range of sizes or of queens. Its lines are an OEIS b-file.
#pragma once

#include <vector>

#include "host/apps/cli/board_flags.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/terminal.hpp"
#include "nqueens/count.hpp"

namespace nqueens::cli {

/// The terminal's time limit is for all the boards together, and the one in `options` is ignored.
[[nodiscard]] Exit count_sequence(const std::vector<NumberedBoard>& boards, CountOptions options,
                                  const OutputFlags& output, Terminal& terminal);

}  // namespace nqueens::cli
