#include "host/support/thread_pool.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "host/support/parallel_for.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

TEST(ThreadPool, DoesEachItemOnceAndPassesOnAFailure) {
  ThreadPool pool(4);
  for (std::size_t per_task = 0; per_task < 200; ++per_task) {
    std::vector<int> visits(std::size_t{7} * 13);
    parallel_for(pool, 7, 13, per_task, [&](const ItemRange& part) {
      for (std::size_t i = part.begin; i < part.end; ++i) ++visits.at((part.group * 13) + i);
    });
    ASSERT_EQ(visits, std::vector<int>(visits.size(), 1));
    const auto fail_once = [&](std::size_t task, std::size_t /*thread*/) {
      if (task == per_task) throw MachineError("fault");
    };
    ASSERT_THROW(pool.run(200, fail_once), MachineError);
  }
}

}  // namespace
}  // namespace nqueens
