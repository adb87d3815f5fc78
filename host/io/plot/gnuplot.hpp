// Renders figures by running gnuplot.
#pragma once

#include <filesystem>
#include <span>

#include "host/io/plot/figure.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::plotting {

/// Writes a script for each figure and runs gnuplot on it. If gnuplot is not installed, it leaves
/// the scripts and gives a note.
[[nodiscard]] PlotResult draw(std::span<const Figure> figures, const std::filesystem::path& folder,
                              const Control& control);

}  // namespace nqueens::plotting
