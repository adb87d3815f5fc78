// Runs a plan's populations for a time, on CPU threads or on GPUs. Every population that is begun
// is finished, because the slow ones are those that found most.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "host/smc/moments.hpp"
#include "host/smc/plan.hpp"
#include "host/smc/simd_population.hpp"
#include "host/support/stopwatch.hpp"
#include "nqueens/interval.hpp"
#include "nqueens/run.hpp"

namespace nqueens::smc {

/// A length of time that has begun. It reports its progress in hundredths.
class Allowance {
 public:
  /// `control` must outlive this.
  Allowance(double seconds, const Control& control) : seconds_(seconds), control_(&control) {}

  [[nodiscard]] const Control& control() const { return *control_; }
  [[nodiscard]] double seconds_used() const { return watch_.seconds(); }

  /// It keeps back a little, in which to finish. It is 0 after a stop.
  [[nodiscard]] double seconds_left() const;

  /// Only the calling thread of the library may call this.
  void report();

 private:
  double seconds_;
  const Control* control_;
  Stopwatch watch_;
  double next_report_ = 0.1;
};

/// It is called on each thread with the numbers of the populations that the thread is to run.
using PopulationTask =
    std::function<void(std::size_t thread, CpuPopulations&, std::uint64_t number)>;

void run_on_threads(const Plan& plan, int threads, Allowance& time, const PopulationTask& task);

struct CountEstimate {
  Interval log_count{};  ///< Natural logarithms, which are minus infinity if there is no solution.
  double standard_error = 0;  ///< Of the logarithm. It is 0 if the count is exact.
  std::uint64_t populations = 0;
  Backend backend = Backend::cpu;
};

/// Some population must have found a solution.
[[nodiscard]] CountEstimate estimate_from(const Moments& moments, const Plan& plan);

/// For a `checked` board. Returns nothing if too few populations found a solution. Throws
/// `MachineError`.
[[nodiscard]] std::optional<CountEstimate> estimate_count(const Board& board, std::uint64_t seed,
                                                          const Resources& resources,
                                                          Allowance& time);

/// Throws `MachineError` unless the GPU gives exactly the CPU's weights.
void check_against_cpu(int device);

}  // namespace nqueens::smc
