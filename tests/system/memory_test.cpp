#include "host/system/memory.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "tests/helpers/folder.hpp"

namespace nqueens {
namespace {

using CgroupMemory = testing::InFolder;

TEST_F(CgroupMemory, InVersion2WhatIsInUseIsNotFreeUnlessItIsCachedFiles) {
  save("memory.max", "1000\n");
  save("memory.current", "900\n");
  save("memory.stat", "anon 600\nfile 300\nshmem 50\ninactive_file 200\nactive_file 50\n");
  EXPECT_EQ(free_in_cgroup(folder), 350);
  save("memory.current", "1400\n");
  EXPECT_EQ(free_in_cgroup(folder), 0);
  save("memory.max", "max\n");
  EXPECT_TRUE(std::isinf(free_in_cgroup(folder)));
}

TEST_F(CgroupMemory, InVersion1TheGroupsBelowCountToo) {
  save("memory.limit_in_bytes", "1000\n");
  save("memory.usage_in_bytes", "900\n");
  save("memory.stat",
       "inactive_file 1\nactive_file 2\ntotal_inactive_file 30\ntotal_active_file 40\n");
  EXPECT_EQ(free_in_cgroup(folder), 170);
}

}  // namespace
}  // namespace nqueens
