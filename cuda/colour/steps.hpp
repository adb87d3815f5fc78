// The colour kernel's dimensions, and the numbers by which `note_step` and the cost model identify
// its loops.
#pragma once

namespace nqueens::cuda::colour {

/// Nearly all of a search's nodes are in its last rows. This many get a stack and a loop each.
inline constexpr int kStackedRows = 7;

/// The limit on warps per multiprocessor, and per block. It leaves each thread 80 registers.
inline constexpr int kMaxWarps = 24;

inline constexpr int kCountStep = 1;  ///< Rows 2 and 1 of the first search.
inline constexpr int kReadStep = 2;   ///< Rows 2 and 1 of the second.
inline constexpr int kRowStep = 0;    ///< Add the row, from 3 up.
inline constexpr int kPrefixStep = kRowStep + kStackedRows + 1;
inline constexpr int kWeighStep = kPrefixStep + 1;
inline constexpr int kFillStep = kWeighStep - 1;  ///< Add the row that asks for nodes, from 2 up.

}  // namespace nqueens::cuda::colour
