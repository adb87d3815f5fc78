// The cards that can be modelled, and the calibration that turns their cycles into seconds.
#pragma once

#include <string>
#include <vector>

#include "tests/emulator/machine.hpp"

namespace gpu_model {

/// The calibration is the kernel of ygch/n_queens v2.1 (arXiv:2511.12009) on this board.
inline constexpr int kCalibrationSize = 22;

struct Card {
  std::string name;  ///< As `--card` takes it.
  emulator::Profile limits;
  double boost_hertz = 0;
  double memory_bytes_per_second = 0;
  double calibration_cycles = 0;   ///< By this model, from that kernel's code for this card.
  double calibration_seconds = 0;  ///< As its authors measured.

  /// `cycles` is summed over the multiprocessors.
  [[nodiscard]] double seconds(double cycles) const;

  /// The same without calibration, as a check on it.
  [[nodiscard]] double seconds_at_boost_clock(double cycles) const;

  /// The emulator ignores registers, so this lowers the limit on threads to match.
  [[nodiscard]] emulator::Profile limits_with(int registers_per_thread) const;
};

[[nodiscard]] std::vector<Card> all_cards();

/// Prints a line for modelled.csv, which `scripts/gpu-check` reads. The job is as in `bench`.
void print_modelled(const Card& card, const std::string& work, double size, double seconds);

}  // namespace gpu_model
