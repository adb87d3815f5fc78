// The part of `plot` that `sweep` uses too.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "host/commands/console.hpp"
#include "host/commands/option.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::commands {

[[nodiscard]] PlotResult draw_plots(const std::filesystem::path& csv,
                                    const std::filesystem::path& directory,
                                    const std::vector<std::string>& settings, Console& console);

[[nodiscard]] OptionTable settings_option(std::vector<std::string>& settings);

[[nodiscard]] Json plot_json(const PlotResult& result);

}  // namespace nqueens::commands
