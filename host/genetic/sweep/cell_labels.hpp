// Names the cells of a sweep, in tables and figures, by the settings in which they differ.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"

namespace nqueens::sweeping {

/// Such as "N=32, pmx, elites 2", for each cell in turn. A lone cell is "all runs".
[[nodiscard]] std::vector<std::string> cell_labels(std::span<const RunSettings> cells);

}  // namespace nqueens::sweeping
