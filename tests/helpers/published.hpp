// Counts from the On-Line Encyclopedia of Integer Sequences (oeis.org). Index N holds the value for
// N, and index 0 is a placeholder except in `kLevelsOf16`.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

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

/// A051906
inline constexpr auto kToroidal = std::to_array<std::uint64_t>(
    {0, 1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140692, 0, 820496});

/// A051223
inline constexpr auto kSuperqueen = std::to_array<std::uint64_t>(
    {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180, 32516, 202900});

/// A051224
inline constexpr auto kSuperqueenUnique =
    std::to_array<std::uint64_t>({0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 6, 22, 239, 653, 4089, 25411});

/// A099152
inline constexpr auto kSemiqueen =
    std::to_array<std::uint64_t>({0, 1, 1, 3, 7, 23, 83, 405, 2113, 12657, 82297, 596483, 4698655});

/// A006717
inline constexpr auto kToroidalSemiqueen = std::to_array<std::uint64_t>(
    {0, 1, 0, 3, 0, 15, 0, 133, 0, 2025, 0, 37851, 0, 1030367, 0, 36362925, 0, 1606008513});

/// A269133: N queens on N rows of 12 columns.
inline constexpr auto kTwelveColumns = std::to_array<std::uint64_t>(
    {0, 12, 110, 756, 4080, 16852, 52856, 120104, 195270, 222720, 160964, 68264, 14200});

/// A348129: by N, then by the number of queens from 0.
inline constexpr std::array<std::array<std::uint64_t, 11>, 11> kQueensOnSquares{
    {{},
     {1, 1},
     {1, 4, 0},
     {1, 9, 8, 0},
     {1, 16, 44, 24, 2},
     {1, 25, 140, 204, 82, 10},
     {1, 36, 340, 1024, 982, 248, 4},
     {1, 49, 700, 3628, 7002, 4618, 832, 40},
     {1, 64, 1288, 10320, 34568, 46736, 22708, 3192, 92},
     {1, 81, 2184, 25096, 131248, 310496, 312956, 119180, 13848, 352},
     {1, 100, 3480, 54400, 412596, 1535440, 2716096, 2119176, 636524, 56832, 724}}};

/// A319236: the nodes on each level of the textbook search at N=16.
inline constexpr auto kLevelsOf16 = std::to_array<std::uint64_t>(
    {1, 16, 210, 2236, 19688, 141812, 838816, 3998456, 15324708, 46358876, 108478966, 193892860,
     260303408, 253897632, 171158018, 72002088, 14772512});

/// A141843: the lexicographically first solution, from 1.
inline constexpr auto kFirstSolutions = std::to_array<std::string_view>(
    {"", "1", "", "", "2 4 1 3", "1 3 5 2 4", "2 4 6 1 3 5", "1 3 5 7 2 4 6", "1 5 8 6 3 7 2 4",
     "1 3 6 8 2 4 9 7 5", "1 3 6 8 10 5 9 2 4 7", "1 3 5 7 9 11 2 4 6 8 10",
     "1 3 5 8 10 12 6 11 2 7 9 4"});

}  // namespace nqueens::published
