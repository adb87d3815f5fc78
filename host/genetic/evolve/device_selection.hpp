// Decides where demes will live, and whether they fit there, before anything is allocated.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "nqueens/detail/genetic/populations.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::genetic {

struct Job {
  int n = 0;
  Scale scale;
  FitnessMethod fitness = FitnessMethod::automatic;
  std::uint64_t demes = 1;
  std::uint64_t demes_at_once = 1;  ///< The fewest that must fit together.
  bool ends_when_solved = true;
};

class DeviceSelection {
 public:
  /// Starts and checks GPUs if the job calls for them. Throws `MachineError` if it cannot fit, with
  /// the memory needed and the largest population that would.
  DeviceSelection(const Job& job, const Resources& resources, const Control& control);

  [[nodiscard]] Backend backend() const { return devices_.empty() ? Backend::cpu : Backend::cuda; }

  /// How many independent demes to run together: enough to fill the machine, if they fit.
  [[nodiscard]] std::uint64_t batch_size() const;

  [[nodiscard]] std::unique_ptr<detail::Populations> make_demes(
      std::vector<detail::Rules> rules) const;

 private:
  void take_gpus(const Resources& resources, const Control& control);
  void require_room() const;
  /// On the CPU, or on each GPU.
  [[nodiscard]] double bytes_needed(std::uint64_t population, std::uint64_t demes) const;
  [[nodiscard]] bool fits(std::uint64_t population, std::uint64_t demes) const;
  [[nodiscard]] double offspring_for(std::uint64_t population) const;
  [[nodiscard]] double share_of(std::uint64_t demes) const;

  Job job_;
  int threads_;
  std::vector<int> devices_;
  double free_bytes_ = 0;
};

}  // namespace nqueens::genetic
