// A piece of work that can be set up at any site, timed, and checked.
#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

#include "host/diagnose/bench/targets.hpp"
#include "nqueens/count.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::benchmarking {

/// How much a run does, in a job's own steps: units, scorings or generations.
using Steps = std::uint64_t;

struct Outcome {
  std::string answer;
  double jobs = 0;  ///< What the run amounted to.
};

/// A job that is set up at one site. Only `run` is timed.
class Trial {
 public:
  virtual ~Trial() = default;

  virtual void prepare() {}
  virtual void run(Steps steps) = 0;
  [[nodiscard]] virtual Outcome outcome() = 0;
};

class Job {
 public:
  struct Extent {
    Steps first = 1;  ///< For one thread, and for any site that does not finish it too soon.
    Steps most = 1;
    double items = 0;  ///< The solutions or evaluations of one job.
  };

  virtual ~Job() = default;

  [[nodiscard]] virtual Extent extent() const = 0;
  /// These steps, or more if they are too few to share out.
  [[nodiscard]] virtual Steps enough_for(Steps steps, const BenchTarget& /*site*/) const {
    return steps;
  }
  [[nodiscard]] virtual bool fits(const BenchTarget& /*site*/) const { return true; }
  [[nodiscard]] virtual std::unique_ptr<Trial> set_up(const BenchTarget& site) const = 0;

  /// Runs with the same key have the same answer.
  [[nodiscard]] virtual Steps answer_key(Steps steps) const { return steps; }

  /// The right answer, found in some other way than a trial finds it.
  [[nodiscard]] virtual std::string expected(Steps steps, const BenchTarget& site) const = 0;
};

// Once `stop` is requested, runs end early and answers mean nothing.

/// One thread counts the first `share` of the units.
[[nodiscard]] std::unique_ptr<Job> count_job(Engine engine, int n, double share,
                                             std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> fitness_job(FitnessMethod method, int n,
                                               std::uint64_t population, std::stop_token stop);
[[nodiscard]] std::unique_ptr<Job> generation_job(int n, std::uint64_t population,
                                                  Steps generations, std::stop_token stop);

}  // namespace nqueens::benchmarking
