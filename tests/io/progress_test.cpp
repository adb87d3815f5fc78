#include "host/io/progress.hpp"

#include <gtest/gtest.h>

namespace nqueens {
namespace {

TEST(ProgressBar, ShowsShareRateAndTimeLeft) {
  EXPECT_EQ(progress_bar({.units_done = 5000, .units_total = 20'000, .seconds = 40}, "units", 56),
            "[##------] 25.0%, 125 units/s, 2m 00s left");
  EXPECT_EQ(describe({.units_done = 0, .units_total = 9, .seconds = 2}, "units"),
            "0.0%, time left not yet known");
  EXPECT_TRUE(describe({.units_done = 99'999, .units_total = 100'000, .seconds = 1}, "units")
                  .starts_with("99.9%"));
}

TEST(ProgressBar, FitsAnyTerminal) {
  for (int width = 0; width < 120; ++width) {
    EXPECT_LE(std::ssize(progress_bar({.units_done = 1, .units_total = 1ULL << 52, .seconds = 7},
                                      "units", width)),
              width);
  }
}

}  // namespace
}  // namespace nqueens
