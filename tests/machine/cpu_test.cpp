#include "host/machine/cpu.hpp"

#include <gtest/gtest.h>
#include <sched.h>

#include <future>

namespace nqueens {
namespace {

TEST(Cores, FollowTheAffinityMask) {
  const auto on_one_core = [] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    EXPECT_EQ(sched_setaffinity(0, sizeof(one), &one), 0);
    return usable_cores();
  };
  EXPECT_EQ(std::async(std::launch::async, on_one_core).get(), 1);
}

TEST(Cores, FollowAContainersQuota) {
  EXPECT_EQ(cores_in_quota("150000 100000"), 2);
  EXPECT_EQ(cores_in_quota("1000 100000"), 1);
  for (const char* unlimited : {"max 100000", "-1 100000", " ", ""}) {
    EXPECT_EQ(cores_in_quota(unlimited), std::nullopt) << unlimited;
  }
}

}  // namespace
}  // namespace nqueens
