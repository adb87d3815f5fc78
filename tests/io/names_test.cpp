#include <gtest/gtest.h>

#include "nqueens/uint128.hpp"

namespace nqueens {
namespace {

TEST(Names, PrintAll128Bits) {
  EXPECT_EQ(to_string(Uint128{0}), "0");
  EXPECT_EQ(to_string(Uint128{1} << 64), "18446744073709551616");
  EXPECT_EQ(to_string(~Uint128{0}), "340282366920938463463374607431768211455");
}

}  // namespace
}  // namespace nqueens
