#pragma once

#include <cstdint>

namespace bench {

/// The baseline: recursive backtracking with three bitmasks and mirror symmetry, for N below 32.
[[nodiscard]] std::uint64_t textbook_count(int size);

}  // namespace bench
