// A job is one workload at one size. It can be set up on any target, timed and checked.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "host/diagnose/bench/targets.hpp"
#include "nqueens/count.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::benchmarking {

/// The length of a run: units of a count, scorings, generations or populations.
using Steps = std::uint64_t;

struct RunOutcome {
  std::string answer;
  double jobs = 0;  ///< How many whole jobs the run did. Below 1 for a sample of a count.
  std::optional<double> items{};  ///< For a job, if only a run can tell.
};

/// A job set up on one target. Each run calls `prepare`, `run` and `outcome`; only `run` is timed.
class JobRunner {
 public:
  virtual ~JobRunner() = default;

  virtual void prepare() {}
  virtual void run(Steps steps) = 0;
  [[nodiscard]] virtual RunOutcome outcome() = 0;
};

class Job {
 public:
  struct Extent {
    Steps initial_steps = 1;  ///< The timer increases this if a run is too short to time.
    Steps max_steps = 1;
    double items = 0;  ///< The solutions or evaluations of one job.
  };

  virtual ~Job() = default;

  [[nodiscard]] virtual Extent extent() const = 0;
  /// Returns `steps`, or more if that is too few to keep all the target's threads or GPUs busy.
  [[nodiscard]] virtual Steps steps_for(Steps steps, const BenchTarget& /*target*/) const {
    return steps;
  }
  [[nodiscard]] virtual bool fits(const BenchTarget& /*target*/) const { return true; }
  [[nodiscard]] virtual std::unique_ptr<JobRunner> make_runner(const BenchTarget& target) const = 0;

  /// Runs with the same key have the same answer.
  [[nodiscard]] virtual Steps answer_key(Steps steps) const { return steps; }

  /// The right answer, found by a different method from the runner's.
  [[nodiscard]] virtual std::string expected(Steps steps, const BenchTarget& target) const = 0;
};

// Once `stop` is requested, these jobs' runs end early and their answers are meaningless.

/// `share` is the fraction of the units that a run counts initially. The board must be `checked`.
[[nodiscard]] std::unique_ptr<Job> count_job(Engine engine, const Board& board, double share,
                                             std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> estimate_job(int n, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> fitness_job(FitnessMethod method, int n,
                                               std::uint64_t population, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> generation_job(int n, std::uint64_t population,
                                                  Steps generations, std::stop_token stop);

// Each of these times one call of the library.
[[nodiscard]] std::unique_ptr<Job> narrow_job(int length, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> quarter_turn_job(int n, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> sample_job(int n, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> heatmap_job(int n, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> solve_job(int n, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> list_job(int n, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> verify_job(int n, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> evolve_job(int n, std::stop_token stop);

}  // namespace nqueens::benchmarking
