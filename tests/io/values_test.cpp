#include "host/io/values.hpp"

#include <gtest/gtest.h>

namespace nqueens {
namespace {

TEST(Values, ReadAsPeopleTypeThem) {
  for (const char* text : {"0.07", "0,07", ".07", "7%", "7 %", "7e-2"})
    EXPECT_EQ(parse_share("p", text), 0.07) << text;
  for (const char* text : {"", "1.01", "-0.1", "nan", "half", "0.5.1"}) {
    EXPECT_THROW(static_cast<void>(parse_share("p", text)), InputError) << text;
  }
  for (const char* text : {"5400", "5,400s", "90m", "1.5h", "0.0625d"})
    EXPECT_EQ(parse_duration("t", text), 5400) << text;
  for (const char* text : {"", "s", "0", "-1", "1ms", "inf"}) {
    EXPECT_THROW(static_cast<void>(parse_duration("t", text)), InputError) << text;
  }
}

TEST(Values, SizesOfMemory) {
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

}  // namespace
}  // namespace nqueens
