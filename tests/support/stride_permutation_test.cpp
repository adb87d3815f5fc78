#include "host/support/stride_permutation.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <set>

namespace nqueens {
namespace {

TEST(StridePermutation, IsAPermutation) {
  for (std::uint64_t size = 1; size <= 300; ++size) {
    const StridePermutation permutation(size);
    std::set<std::uint64_t> seen;
    for (std::uint64_t i = 0; i < size; ++i) seen.insert(permutation(i));
    ASSERT_EQ(seen.size(), size);
    ASSERT_EQ(*seen.rbegin(), size - 1);
  }
}

TEST(StridePermutation, DoesNotWrapOnHugeRanges) {
  constexpr std::uint64_t kSize = 90'001ULL << 40;
  const StridePermutation permutation(kSize);
  EXPECT_EQ(permutation(kSize - 1), 0U);
  EXPECT_EQ(permutation(kSize - 2), kSize - permutation(0));
}

}  // namespace
}  // namespace nqueens
