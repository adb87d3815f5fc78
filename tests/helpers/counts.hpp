// Assertions about counts and errors that many tests share.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <string>

#include "nqueens/count.hpp"
#include "nqueens/errors.hpp"
#include "tests/helpers/published.hpp"

namespace nqueens::testing {

inline void expect_published_count(int n, const CountOptions& options) {
  const CountResult result = count(n, options);
  EXPECT_TRUE(result.complete);
  EXPECT_EQ(result.units_done, result.units_total);
  EXPECT_EQ(to_string(result.total), std::to_string(published::kAll.at(n)))
      << "N=" << n << ", depth " << options.depth.value_or(0);
}

/// Tries the default depth, and then each from 1 to `n`.
inline void expect_published_count_at_every_depth(int n, CountOptions options) {
  for (int depth = 0; depth <= n; ++depth) {
    if (depth > 0) options.depth = depth;
    expect_published_count(n, options);
  }
}

/// Matches a call that throws an `Exception` whose message has all the parts.
template <class Exception, class... Parts>
auto throws_saying(const Parts&... parts) {
  return ::testing::ThrowsMessage<Exception>(::testing::AllOf(::testing::HasSubstr(parts)...));
}

}  // namespace nqueens::testing
