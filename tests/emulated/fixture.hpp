#pragma once

#include <gtest/gtest.h>

#include "tests/emulator/machine.hpp"

namespace emulator {

/// Starts and ends with one sound H100.
class Emulated : public ::testing::Test {
 protected:
  void SetUp() override { reset({}); }
  void TearDown() override { reset({}); }
};

/// A card cut down to one multiprocessor, so that small boards take many batches.
inline DeviceSetup small(Profile card, Fault fault = Fault::none, int sound_launches = 0) {
  card.multiprocessors = 1;
  return {card, fault, sound_launches};
}

}  // namespace emulator
