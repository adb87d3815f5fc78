#include "host/support/numbers.hpp"

#include <gtest/gtest.h>

#include <string>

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
  for (const char* text :
       {"",     "abc",    "-3",    "8.5",      "8,5",     "1,00", "1.000", "0x10",
        "1e-1", "1.25e1", "1 2",   "_1",       "1__0",    "1e",   "1e99",  "18446744073709551616",
        "1_",   ",100",   "0,100", "1000,000", "1_0,000", ".5e1", "1.e1",  "0e100",
        "++1"}) {
    EXPECT_EQ(parse_whole_number(text), std::nullopt) << text;
  }
  EXPECT_EQ(parse_whole_number(std::string(1'000'000, '1')), std::nullopt);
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

}  // namespace
}  // namespace nqueens
