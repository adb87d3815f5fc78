// Chooses between the CPU and GPUs, and checks that the populations fit, before allocating them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "host_device/genetic/populations.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::genetic {

/// What the choice depends on: a description of the run or the sweep.
struct EvolveJob {
  int n = 0;
  Scale scale;               ///< With a real limit on the generations.
  std::uint64_t elites = 0;  ///< For the default number of offspring.
  FitnessMethod fitness = FitnessMethod::automatic;
  std::uint64_t islands = 1;          ///< For a sweep, those of all its runs.
  std::uint64_t islands_at_once = 1;  ///< How many must be in memory together.
  bool ends_when_solved = true;
  bool compares_boards = false;  ///< To measure their variety, or to reject clones.
  Constraints constraints{};     ///< Its array must outlive the populations.
};

class DeviceSelection {
 public:
  /// Starts and checks the GPUs if the job should use them. If the job does not fit, throws a
  /// `MachineError` that gives the memory needed and the largest population that would fit.
  DeviceSelection(const EvolveJob& job, const Resources& resources, const Control& control);

  [[nodiscard]] Backend backend() const { return devices_.empty() ? Backend::cpu : Backend::cuda; }

  /// How many of a sweep's islands to put in a batch: enough to keep the machine busy, if they fit.
  [[nodiscard]] std::uint64_t batch_size() const;

  [[nodiscard]] std::unique_ptr<Populations> make_populations(std::vector<Rules> rules) const;

 private:
  void start_gpus(const Resources& resources, const Control& control);
  void require_room() const;
  /// The memory needed on the host, or on each GPU.
  [[nodiscard]] double bytes_needed(std::uint64_t population, std::uint64_t islands) const;
  [[nodiscard]] bool fits(std::uint64_t population, std::uint64_t islands) const;
  [[nodiscard]] double offspring_for(std::uint64_t population) const;
  [[nodiscard]] double islands_per_device(std::uint64_t islands) const;

  EvolveJob job_;
  int threads_;
  std::vector<int> devices_;
  double free_bytes_ = 0;
};

}  // namespace nqueens::genetic
