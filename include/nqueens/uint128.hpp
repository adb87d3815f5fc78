#pragma once

#include <string>

namespace nqueens {

/// Solution counts pass 2^64 from about N = 29.
__extension__ using Uint128 = unsigned __int128;

/// Decimal digits alone.
[[nodiscard]] std::string to_string(Uint128 value);

}  // namespace nqueens
