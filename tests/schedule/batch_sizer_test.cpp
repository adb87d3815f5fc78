#include "host/schedule/batch_sizer.hpp"

#include <gtest/gtest.h>

namespace nqueens {
namespace {

TEST(BatchSizer, GrowsTowardsTheCostAskedFor) {
  BatchSizer sizer;
  EXPECT_EQ(sizer.units_for(1000), 1U);
  sizer.record(1, 0);
  EXPECT_EQ(sizer.units_for(1000), 8U);
  sizer.record(99, 200);
  EXPECT_EQ(sizer.units_for(1000), 500U);
  EXPECT_EQ(sizer.units_for(0.5), 1U);
}

}  // namespace
}  // namespace nqueens
