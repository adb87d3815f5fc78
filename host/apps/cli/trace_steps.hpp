// Prints the steps of a trace as they are made: as sentences, as boards or as JSON.
#pragma once

#include "host/apps/cli/formats.hpp"
#include "nqueens/trace.hpp"

namespace nqueens::cli {

/// Takes the formats `text`, `grid` and `json`. Returns false if it was stopped before the end.
[[nodiscard]] bool print_steps(int n, const TraceOptions& options, TraceFormat format, int base);

}  // namespace nqueens::cli
