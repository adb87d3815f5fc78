// A parallel loop over groups of items, such as the individuals of several populations.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "host/support/thread_pool.hpp"

namespace nqueens {

/// Items [begin, end) of one group, and the pool thread that processes them.
struct ItemRange {
  std::size_t group = 0;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::size_t thread = 0;
};

/// Calls `action(ItemRange)` to cover every item once. The groups are laid end to end and cut into
/// tasks of `per_task` items, so a few large groups and many small ones both balance well.
///
///   3 groups of 4, per_task = 6:  | 0 0 0 0  1 1 | 1 1  2 2 2 2 |  is 2 tasks of 2 ranges each
template <class Action>
void parallel_for(ThreadPool& pool, std::size_t groups, std::uint32_t group_size,
                  std::size_t per_task, const Action& action) {
  const std::size_t items = groups * group_size;
  per_task = std::max<std::size_t>(per_task, 1);
  pool.run((items + per_task - 1) / per_task, [&](std::size_t task, std::size_t thread) {
    const std::size_t last = std::min(items, (task + 1) * per_task);
    for (std::size_t item = task * per_task; item < last;) {
      const std::size_t begin = item % group_size;
      const std::size_t end = std::min<std::size_t>(group_size, begin + last - item);
      action(ItemRange{item / group_size, static_cast<std::uint32_t>(begin),
                       static_cast<std::uint32_t>(end), thread});
      item += end - begin;
    }
  });
}

}  // namespace nqueens
