// The fixture and the small device that tests on the emulator share.
#pragma once

#include <gtest/gtest.h>

#include "tests/emulator/machine.hpp"

namespace emulator {

/// Each test starts with one working H100, and leaves one behind.
class Emulated : public ::testing::Test {
 protected:
  void SetUp() override { reset({}); }
  void TearDown() override { reset({}); }
};

/// A card cut down to one multiprocessor, so that small boards take many batches.
inline DeviceSetup small(Profile card, Fault fault = Fault::none, int launches_before_fault = 0) {
  card.multiprocessors = 1;
  return {card, fault, launches_before_fault};
}

}  // namespace emulator
