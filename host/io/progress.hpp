// Formats progress for the status line.
#pragma once

#include <string>
#include <string_view>

#include "nqueens/run.hpp"

namespace nqueens {

/// "42.0%, 1.2k units/s, 3m 20s left".
[[nodiscard]] std::string describe(const Progress& progress, std::string_view units);

/// A bar followed by that description, in at most `width` characters. The bar is left out if there
/// is no room.
[[nodiscard]] std::string progress_bar(const Progress& progress, std::string_view units, int width);

}  // namespace nqueens
