// Times one job on each target in turn, and checks the answer of every timed run.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <utility>

#include "host/diagnose/bench/job.hpp"
#include "nqueens/bench.hpp"

namespace nqueens::benchmarking {

struct TimerOptions {
  int min_runs = 1;
  /// A run shorter than this is given more steps or, if it already has them all, repeated more.
  double min_seconds = 0;
  bool has_exact_runs = false;  ///< Make just `min_runs`, however short they are.
  int max_tries = 1;            ///< A noisy set of runs is made again, and the quietest is kept.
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

  [[nodiscard]] TimedRun run_once(JobRunner& runner);
  /// Enlarges a run that is too short to time. `warm_up` is the last one's seconds.
  void lengthen(JobRunner& runner, double warm_up, double min_seconds);
  /// Makes one set of timed runs, on a runner that is already warmed up.
  [[nodiscard]] Timing repeat(JobRunner& runner, const BenchTarget& target, TimerOptions options);
  void check(const BenchTarget& target, const BenchTarget& checker);

  const Job* job_;
  std::string name_;
  std::stop_token stop_;
  Steps steps_;
  std::set<std::string> given_;           ///< The answers on this target, at this length.
  std::map<Steps, std::string> answers_;  ///< The right answers, by `Job::answer_key`.
};

}  // namespace nqueens::benchmarking
