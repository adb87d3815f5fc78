// Times one job on each target in turn, and checks the answer of every timed run.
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

struct TimerOptions {
  int min_runs = 1;
  /// A run shorter than this is given more steps or, if it already has them all, repeated more.
  double min_seconds = 0;
};

class JobTimer {
 public:
  /// The job must outlive the timer.
  JobTimer(const Job& job, std::string name, std::stop_token stop)
      : job_(&job),
        name_(std::move(name)),
        stop_(std::move(stop)),
        steps_(job.extent().initial_steps) {}

  /// Call this in the order of `TargetList::targets`: all threads start from the steps that one
  /// thread ended with, and all GPUs from those of the last GPU. The right answer is computed on
  /// `checker`, unless an earlier call has it. Returns nothing if stopped. Throws `MachineError`
  /// for a wrong answer.
  [[nodiscard]] std::optional<Timing> time(const BenchTarget& target, const BenchTarget& checker,
                                           TimerOptions options);

 private:
  struct TimedRun {
    double seconds;
    RunOutcome outcome;
  };

  [[nodiscard]] TimedRun run_once(JobRunner& runner) const;
  /// Makes the timed runs, on a runner that is already warmed up.
  [[nodiscard]] std::vector<TimedRun> repeat(JobRunner& runner, TimerOptions options);
  void check(const std::vector<TimedRun>& runs, const BenchTarget& target,
             const BenchTarget& checker);

  const Job* job_;
  std::string name_;
  std::stop_token stop_;
  Steps steps_;
  std::map<Steps, std::string> answers_;  ///< The right answers, by `Job::answer_key`.
};

}  // namespace nqueens::benchmarking
