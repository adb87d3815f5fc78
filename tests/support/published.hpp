// Counts from the On-Line Encyclopedia of Integer Sequences (oeis.org), indexed by N from 1.
#pragma once

#include <array>
#include <cstdint>

namespace nqueens::published {

/// A000170
inline constexpr auto kAll = std::to_array<std::uint64_t>(
    {0,        1,        0,         0,          2,           10,          4,      40,
     92,       352,      724,       2680,       14200,       73712,       365596, 2279184,
     14772512, 95815104, 666090624, 4968057848, 39029188884, 314666222712});

/// A002562: up to rotation and reflection.
inline constexpr auto kUnique = std::to_array<std::uint64_t>(
    {0, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955});

/// A032522: unchanged by a half turn.
inline constexpr auto kHalfTurn = std::to_array<std::uint64_t>(
    {0, 1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184});

/// A033148: unchanged by a quarter turn.
inline constexpr auto kQuarterTurn = std::to_array<std::uint64_t>(
    {0,   1, 0, 0,   2,   2, 0, 0,    0,    0, 0, 0,     8,     8, 0, 0,     64,
     128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0, 32896, 43776, 0, 0, 406784});

/// A269133: N queens on N rows of 12 columns.
inline constexpr auto kTwelveColumns = std::to_array<std::uint64_t>(
    {0, 12, 110, 756, 4080, 16852, 52856, 120104, 195270, 222720, 160964, 68264, 14200});

}  // namespace nqueens::published
