#pragma once

#include <cstddef>

namespace nqueens::detail {

/// What one worker's joins must keep to. Neither changes a count.
struct JoinLimits {
  /// For its lists. However little this is, it takes what the least slice needs: up to 3 MB.
  std::size_t bytes = std::size_t{1} << 30;
  /// Keys in a block, where that is fewer than the hardware takes: so that small boards can test
  /// what large ones do.
  std::size_t block_keys = 1024;
};

}  // namespace nqueens::detail
