// Runs populations on one CPU thread, with a row's squares in the lanes of a vector.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "host_device/smc/population.hpp"

namespace nqueens::smc {

/// It holds the scratch space, so keep one for each thread.
class CpuPopulations {
 public:
  using OnStage = std::function<void(int stage, Log promise)>;
  using OnSolution = std::function<void(const Weight& weight, const std::uint16_t* path)>;

  /// The guide's arrays must outlive this.
  explicit CpuPopulations(const Guide& guide)
      : guide_(guide), lines_(guide.lines()), path_(guide.steps) {}

  /// Returns the weight of population `number`. Either callback may be empty.
  Weight run(std::uint64_t seed, std::uint64_t number, const OnSolution& on_solution = {},
             const OnStage& on_stage = {});

 private:
  Guide guide_;
  Workspace space_{};
  std::vector<std::uint8_t> lines_;
  std::vector<std::uint16_t> path_;
};

}  // namespace nqueens::smc
