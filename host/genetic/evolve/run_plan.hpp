// A run's board and options, checked, and with their defaults worked out.
#pragma once

#include <cstdint>
#include <vector>

#include "host/genetic/evolve/archipelago.hpp"
#include "host/genetic/evolve/device_selection.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::genetic {

/// Throws `InputError`.
void validate_run(const Board& board, const EvolveOptions& options);

struct RunPlan {
  /// Throws `InputError`, and gives a note for a setting that has no effect.
  RunPlan(const Board& given, EvolveOptions chosen);

  [[nodiscard]] int n() const { return board.rows; }
  [[nodiscard]] std::size_t individuals() const {
    return options.islands * options.scale.population;
  }
  [[nodiscard]] std::uint64_t generation_limit(std::uint64_t last_solution_in) const;
  [[nodiscard]] std::uint32_t start_checksum() const;
  /// Whether its job needs a varied population, which changes some defaults.
  [[nodiscard]] bool explores() const;
  [[nodiscard]] bool keeps_clones() const { return options.clones.value_or(!explores()); }
  [[nodiscard]] RingSettings ring() const;
  [[nodiscard]] Layout layout() const;
  [[nodiscard]] std::vector<Rules> rules() const;

  /// Starts any GPUs. This must outlive the result, and its populations.
  [[nodiscard]] DeviceSelection select_devices() const;

  Board board;  ///< It is `checked`.
  EvolveOptions options;
  std::vector<Index> constraints;
};

}  // namespace nqueens::genetic
