// Follows a kernel's branches, for code whose loops are nested too deeply to read off the listing.
#pragma once

#include <cstdint>

#include "bench/gpu_model/sass.hpp"

namespace gpu_model {

/// The fewest instructions that take a warp from one address to the next time that it is at the
/// other, which may be the same. A branch that only some lanes take saves the warp nothing, so it
/// counts as not taken. Throws if there is no way.
[[nodiscard]] Code shortest_path(const Code& code, std::uint32_t from, std::uint32_t to);

}  // namespace gpu_model
