// selftest on emulated GPUs, both working and faulty.
#include "nqueens/selftest.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "tests/emulated/fixture.hpp"
#include "tests/helpers/program.hpp"

namespace emulator {
namespace {

using nqueens::testing::shell;
using ::testing::HasSubstr;

TEST_F(Emulated, SelftestPassesAWorkingGpuAndNamesAFaultyOne) {
  reset({.devices = {small(t4()), small(t4(), Fault::wrong_result)}});
  const nqueens::SelftestResult result = nqueens::selftest();
  EXPECT_TRUE(result.complete);
  std::multiset<std::string> places;
  for (const auto& [place, name, failure] : result.checks) {
    EXPECT_EQ(failure.empty(), !place.starts_with("GPU 1")) << place << name << failure;
    places.insert(place);
  }
  EXPECT_EQ(places.count("GPU 0 (emulated T4)"), 6U);
  EXPECT_EQ(places.count("GPU 1 (emulated T4)"), 6U);
}

TEST_F(Emulated, AFailedSelftestIsExit1) {
  const auto outcome = shell("NQUEENS_EMULATED_FAULT=no-code nqueens-emulated selftest");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("FAILED  GPU 0"));
}

}  // namespace
}  // namespace emulator
