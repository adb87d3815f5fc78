// The build and the hardware, as every report gives them.
#pragma once

#include <string>
#include <string_view>

#include "host/support/json.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {

/// One line, with no end.
[[nodiscard]] std::string describe(const BuildInfo& build);

/// A line for each device. `if_sound` is said of a GPU that has no problem.
[[nodiscard]] std::string describe(const CpuInfo& cpu, const GpuList& list,
                                   std::string_view if_sound);

[[nodiscard]] Json build_json(const BuildInfo& build);
[[nodiscard]] Json hardware_json(const CpuInfo& cpu, const GpuList& list);

}  // namespace nqueens
