// Runs the estimator's populations on a GPU, for host code that includes no CUDA headers.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "host_device/smc/weight.hpp"

namespace nqueens::cuda {

/// Use it only on the thread that made it. It throws `MachineError`.
class SmcPopulations {
 public:
  virtual ~SmcPopulations() = default;

  /// The populations that fill the card.
  [[nodiscard]] virtual std::uint64_t at_once() const = 0;

  /// The weights of `count` populations from number `first` on, in one launch.
  [[nodiscard]] virtual std::vector<smc::Weight> run(std::uint64_t seed, std::uint64_t first,
                                                     std::uint64_t count) = 0;
};

/// It copies the guide to the device.
[[nodiscard]] std::unique_ptr<SmcPopulations> make_smc_populations(int device,
                                                                   const smc::Guide& guide);

}  // namespace nqueens::cuda
