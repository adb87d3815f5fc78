#include "bench/gpu_model/cards.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/gpu_model/queueing.hpp"

namespace gpu_model {

double Card::seconds(double cycles) const {
  return cycles * calibration_seconds / calibration_cycles;
}

double Card::seconds_at_boost_clock(double cycles) const {
  return cycles / (limits.multiprocessors * boost_hertz);
}

emulator::Profile Card::limits_with(int registers_per_thread) const {
  emulator::Profile lowered = limits;
  lowered.threads_per_multiprocessor =
      std::min(limits.threads_per_multiprocessor,
               warps_with_registers(registers_per_thread) * static_cast<int>(kWarpLanes));
  return lowered;
}

std::vector<Card> all_cards() {
  // The H100's time is that of an H800, which has the same chip.
  return {{"h100", emulator::h100(), 1.98e9, 3e12, 6.55e13, 250},
          {"rtx4090", emulator::rtx4090(), 2.52e9, 0.9e12, 8.18e13, 245},
          {"rtx5090", emulator::rtx5090(), 2.41e9, 1.6e12, 8.14e13, 180}};
}

void print_modelled(const Card& card, const std::string& work, double size, double seconds) {
  fmt::print("For modelled.csv        {},{},{:.0f},{:.3g}\n", card.name, work, size, seconds);
}

}  // namespace gpu_model
