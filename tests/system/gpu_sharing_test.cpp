#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "host/system/gpus.hpp"

namespace nqueens {
namespace {

using ::testing::ElementsAre;

TEST(GpuSharing, ProcessesOnOneMachineShareOutItsGpus) {
  EXPECT_THAT(share_of_devices({0, 1, 2, 3, 4}, 1, 2), ElementsAre(1, 3));
  EXPECT_THAT(share_of_devices({4, 6}, 2, 3), ElementsAre(4));
  EXPECT_THAT(share_of_devices({}, 1, 2), ElementsAre());
}

}  // namespace
}  // namespace nqueens
