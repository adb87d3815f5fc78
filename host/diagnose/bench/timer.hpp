// Times one job at one site after another, and checks every run that it times.
#pragma once

#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "host/diagnose/bench/job.hpp"
#include "nqueens/bench.hpp"

namespace nqueens::benchmarking {

struct Effort {
  int runs = 1;  ///< Quick runs are repeated more often.
  /// A run shorter than this is too short to time, and is enlarged where it can be.
  double least_seconds = 0;
};

class JobTimer {
 public:
  /// The job must outlive it.
  JobTimer(const Job& job, std::string name, std::stop_token stop)
      : job_(&job), name_(std::move(name)), stop_(std::move(stop)), steps_(job.extent().first) {}

  /// Several threads, or several GPUs, start from the work that one did. `checker` finds the right
  /// answer, unless an earlier one has. Nothing if it is stopped. Throws `MachineError` for a wrong
  /// answer.
  [[nodiscard]] std::optional<Timing> time(const BenchTarget& site, const BenchTarget& checker,
                                           Effort effort);

 private:
  struct Run {
    double seconds;
    Outcome outcome;
  };

  [[nodiscard]] Run run_once(Trial& trial) const;
  [[nodiscard]] std::vector<Run> repeat(Trial& trial, Effort effort);
  void check(const std::vector<Run>& runs, const BenchTarget& site, const BenchTarget& checker);

  const Job* job_;
  std::string name_;
  std::stop_token stop_;
  Steps steps_;
  std::map<Steps, std::string> answers_;
};

}  // namespace nqueens::benchmarking
