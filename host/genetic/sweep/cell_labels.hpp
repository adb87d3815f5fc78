// Names the cells of a sweep, in tables and figures, by the settings in which they differ.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"

namespace nqueens::sweeping {

/// Such as "N=32, pmx, elites 2", for each cell in turn. A lone cell is "all runs".
[[nodiscard]] std::vector<std::string> cell_labels(std::span<const RunSettings> cells);

/// Whether a label with every setting would have all these parts, such as "pmx, pm=0.5".
[[nodiscard]] bool is_described_by(const RunSettings& cell, std::string_view parts);

}  // namespace nqueens::sweeping
