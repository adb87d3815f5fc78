#include <gtest/gtest.h>

#include <string>

#include "host/io/progress.hpp"
#include "host/io/values.hpp"
#include "host/support/numbers.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens {
namespace {

TEST(Numbers, ReadAsPeopleTypeThem) {
  for (const char* text : {"1000000", "1e6", "1E+6", "1_000_000", "1,000,000", "0.10e7", "+1000000",
                           " 1000000\r", "01000000"}) {
    EXPECT_EQ(parse_whole_number(text), 1'000'000U) << text;
  }
  EXPECT_EQ(parse_whole_number("18446744073709551615"), ~std::uint64_t{0});
}

TEST(Numbers, AreNeverGuessed) {
  for (const char* text : {"", "abc", "-3", "8.5", "8,5", "1,00", "1.000", "0x10", "1e-1", "1.25e1",
                           "1 2", "_1", "1__0", "1e", "1e99", "18446744073709551616"}) {
    EXPECT_EQ(parse_whole_number(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_whole_number(std::string(1'000'000, '1')), std::nullopt);
}

TEST(Numbers, SizesOfMemory) {
  for (const char* text :
       {"2G", "2g", " 2 GiB", "2Gi", "2048M", "2,048 MiB", "2147483648", "2.0G"}) {
    EXPECT_EQ(parse_bytes("size", text), 2147483648U) << text;
  }
  for (const char* text : {"1.5GB", "1,5 gb", "1500MB", "1.5e9", "1_500_000_000B"}) {
    EXPECT_EQ(parse_bytes("size", text), 1500000000U) << text;
  }
  for (const char* text : {"", "G", "0", "0.5", "-1G", "2Q", "2GG", "50%", "1e20", "2G2"}) {
    EXPECT_THROW(static_cast<void>(parse_bytes("size", text)), InputError) << text;
  }
}

TEST(Numbers, PrintAll128Bits) {
  EXPECT_EQ(to_string(Uint128{0}), "0");
  EXPECT_EQ(to_string(Uint128{1} << 64), "18446744073709551616");
  EXPECT_EQ(to_string(~Uint128{0}), "340282366920938463463374607431768211455");
}

TEST(Numbers, PrintQuantitiesAndDurationsBriefly) {
  EXPECT_EQ(format_quantity(0.25), "0.25");
  EXPECT_EQ(format_quantity(999.7), "1k");
  EXPECT_EQ(format_quantity(4.56e9), "4.56G");
  EXPECT_EQ(format_duration(59.6), "1m 00s");
  EXPECT_EQ(format_duration(18'120), "5h 02m");
  EXPECT_EQ(format_duration(1'062'000), "12d 07h");
  EXPECT_EQ(format_duration(1e14), "3.17M years");
}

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
