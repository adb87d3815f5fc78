// The colour kernel's dimensions, and its loops as `note_step` and the cost model number them.
#pragma once

namespace nqueens::cuda::colour {

/// The last rows of a search, where nearly all its nodes are, have a stack and a loop each.
inline constexpr int kStackedRows = 7;

/// The most warps on a multiprocessor, and in a block. So many leave each thread 80 registers.
inline constexpr int kMaxWarps = 24;

inline constexpr int kCountStep = 1;  ///< Rows 2 and 1 of the first search.
inline constexpr int kReadStep = 2;   ///< Rows 2 and 1 of the second.
inline constexpr int kRowStep = 0;    ///< Plus the row, from 3.
inline constexpr int kPrefixStep = kRowStep + kStackedRows + 1;
inline constexpr int kWeighStep = kPrefixStep + 1;
inline constexpr int kFillStep = kWeighStep - 1;  ///< Plus the row, from 2, that asks for nodes.

}  // namespace nqueens::cuda::colour
