// Describes the build and the hardware, as text and as JSON, for every report to share.
#pragma once

#include <string>
#include <string_view>

#include "host/support/json.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {

/// One line, without a newline.
[[nodiscard]] std::string describe(const BuildInfo& build);

/// One line per device. `healthy_status` ends the line of a GPU that has no problem.
[[nodiscard]] std::string describe(const CpuInfo& cpu, const GpuList& list,
                                   std::string_view healthy_status);

[[nodiscard]] Json build_json(const BuildInfo& build);
[[nodiscard]] Json hardware_json(const CpuInfo& cpu, const GpuList& list);

}  // namespace nqueens
