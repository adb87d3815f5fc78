#pragma once

#include <string>

#include "nqueens/sweep.hpp"

namespace nqueens::cli {

/// A table of all runs together, and then of the best cells.
[[nodiscard]] std::string sweep_table(const SweepResult& result, const Scale& scale);

[[nodiscard]] std::string sweep_json(const SweepResult& result);

}  // namespace nqueens::cli
