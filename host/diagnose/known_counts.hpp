// Known answers, with their numbers in the On-Line Encyclopedia of Integer Sequences. selftest and
// bench check results against them; no command returns one in place of computing it.
#pragma once

#include <array>
#include <cstdint>

namespace nqueens::known {

// clang-format off
/// A000170: the solutions of the N x N board, indexed by N.
inline constexpr auto kSolutions = std::to_array<std::uint64_t>({
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200,  // 0 to 12
    73712, 365596, 2279184, 14772512, 95815104, 666090624,  // 13 to 18
    4968057848, 39029188884, 314666222712, 2691008701644,  // 19 to 22
});
// clang-format on

inline constexpr std::uint64_t kUniqueOf10 = 92;                // A002562
inline constexpr std::uint64_t kSixRowsOf12 = 52856;            // A269133
inline constexpr std::uint64_t kSevenQueensOn8 = 3192;          // A348129
inline constexpr std::uint64_t kTwoQueensOn33 = 534688;         // A036464
inline constexpr std::uint64_t kToroidalOf7 = 28;               // A051906
inline constexpr std::uint64_t kSuperqueensOf10 = 4;            // A051223
inline constexpr std::uint64_t kSemiqueensOf7 = 405;            // A099152
inline constexpr std::uint64_t kToroidalSemiqueensOf7 = 133;    // A006717
inline constexpr std::array kFirstOf8{0, 4, 7, 5, 2, 6, 1, 3};  // A141843

/// N=10 with a queen on (2, 3), and (0, 0), (4, 7) and (9, 4) blocked. Counted by brute force.
inline constexpr std::uint64_t kRestricted10 = 39;

}  // namespace nqueens::known
