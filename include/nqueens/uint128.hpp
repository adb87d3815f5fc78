#pragma once

#include <string>

namespace nqueens {

/// The type of solution counts, which exceed 2^64 from about N = 29.
__extension__ using Uint128 = unsigned __int128;

/// Decimal digits, with no separators.
[[nodiscard]] std::string to_string(Uint128 value);

}  // namespace nqueens
