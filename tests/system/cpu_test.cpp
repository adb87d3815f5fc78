#include "host/system/cpu.hpp"

#include "host/system/cgroups.hpp"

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

TEST(Cgroups, AJobsOwnGroupAndThoseAboveItAreLookedAt) {
  using Paths = std::vector<std::filesystem::path>;
  const std::filesystem::path root = "/sys/fs/cgroup";
  EXPECT_EQ(cgroup_folders("memory", "0::/slurm/job_7\n"),
            (Paths{root, root / "memory", root / "slurm", root / "slurm/job_7"}));
  EXPECT_EQ(cgroup_folders("cpu", "5:cpuset:/a\n4:cpu,cpuacct:/b\n0::/\n"),
            (Paths{root, root / "cpu", root / "cpu/b"}));
}

}  // namespace
}  // namespace nqueens
