// The memory budget and block size of a join worker.
#pragma once

#include <cstddef>

namespace nqueens::detail {

/// Neither limit changes a count.
struct JoinLimits {
  /// The budget for one worker's lists. However low it is, the worker takes what the smallest slice
  /// needs: up to 3 MB.
  std::size_t bytes = std::size_t{1} << 30;
  /// The maximum keys in a CPU block or a GPU tile; the hardware has its own maximum too. Tests
  /// lower it so that small boards take the code paths of large ones.
  std::size_t block_keys = 1024;
};

}  // namespace nqueens::detail
