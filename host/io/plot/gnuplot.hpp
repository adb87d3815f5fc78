#pragma once

#include <filesystem>
#include <span>

#include "host/io/plot/figure.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::plotting {

/// Writes a script for each figure, and has gnuplot run them. Without gnuplot there is a note.
[[nodiscard]] PlotResult draw(std::span<const Figure> figures, const std::filesystem::path& folder,
                              const Control& control);

}  // namespace nqueens::plotting
