// Renders figures by running gnuplot.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "host/io/plot/figure.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::plotting {

/// Throws `InputError` if drawing figures of these names would replace a file of another kind.
void require_replaceable_figures(std::span<const std::string_view> names,
                                 const std::filesystem::path& folder);

/// Call `require_replaceable_figures` first.
void remove_figures(std::span<const std::string_view> names, const std::filesystem::path& folder);

/// Writes a script for each figure and runs gnuplot on it. If gnuplot is not installed, or after a
/// stop, it leaves the scripts and gives a note.
[[nodiscard]] PlotResult draw(std::span<const Figure> figures, const std::filesystem::path& folder,
                              const Control& control);

}  // namespace nqueens::plotting
