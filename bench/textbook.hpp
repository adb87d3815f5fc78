// The textbook program that the benchmarks compare with.
#pragma once

#include <cstdint>

#include "nqueens/board.hpp"

namespace bench {

/// Times are scaled to a standard core: one on which `textbook_count(kStandardBoard)` takes
/// `kStandardSeconds`.
inline constexpr int kStandardBoard = 16;
inline constexpr double kStandardSeconds = 3.3;

/// The baseline: recursive backtracking with three bitmasks and mirror symmetry, for N below 32.
[[nodiscard]] std::uint64_t textbook_count(int size);

/// The same under any rules, with no symmetry.
[[nodiscard]] std::uint64_t textbook_count(int size, nqueens::RuleSet rules);

}  // namespace bench
