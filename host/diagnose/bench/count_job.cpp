// A count, or its first units, which are a fair sample of it.
#include <algorithm>
#include <array>
#include <utility>

#include "host/count/run.hpp"
#include "host/diagnose/bench/job.hpp"
#include "host/diagnose/known_counts.hpp"
#include "host/engines/table.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::benchmarking {
namespace {

/// With fewer, threads would finish far apart.
constexpr Steps kUnitsAThread = 12;

/// Lets a worker outlive a run, so that the next finds its memory taken and its batches sized.
class BorrowedWorker final : public Worker {
 public:
  explicit BorrowedWorker(Worker& worker) : Worker(worker.place()), worker_(&worker) {}

  void work(WorkQueue& queue, const std::stop_token& stop) override { worker_->work(queue, stop); }

 private:
  Worker* worker_;
};

Uint128 count_first(std::uint64_t units, const Plan& plan, const std::stop_token& stop) {
  Plan borrowed{plan.engine, plan.backend, plan.units, {}, plan.witness};
  for (const auto& worker : plan.workers)
    borrowed.workers.push_back(std::make_unique<BorrowedWorker>(*worker));
  // A count carries on without a GPU that fails, but then its time is not that of all of them.
  const auto fail = [](std::string_view note) { throw MachineError(std::string(note)); };
  return run_plan(std::move(borrowed), std::array{UnitRange{0, units}},
                  {.on_note = fail, .stop = stop})
      .solutions;
}

class CountTrial final : public Trial {
 public:
  CountTrial(int n, const CountOptions& options)
      : n_(n), stop_(options.control.stop), plan_(plan_count(Board::square(n), options)) {}

  void run(Steps steps) override { solutions_ = count_first(steps, plan_, stop_); }

  [[nodiscard]] Outcome outcome() override {
    return {to_string(solutions_),
            static_cast<double>(solutions_) / static_cast<double>(known::kSolutions.at(n_))};
  }

 private:
  int n_;
  std::stop_token stop_;
  Plan plan_;
  Uint128 solutions_ = 0;
};

class CountJob final : public Job {
 public:
  CountJob(Engine engine, int n, double share, std::stop_token stop)
      : n_(n),
        share_(share),
        options_{.engine = engine, .control = {.stop = std::move(stop)}},
        units_(make_engine(Board::square(n), engine, options_)->units()) {}

  [[nodiscard]] Extent extent() const override {
    const auto sample = static_cast<Steps>(share_ * static_cast<double>(units_));
    return {std::min(std::max(sample, kUnitsAThread), units_), units_,
            static_cast<double>(known::kSolutions.at(n_))};
  }

  [[nodiscard]] Steps enough_for(Steps steps, const BenchTarget& site) const override {
    if (site.has_gpus()) return std::min(steps * site.resources.devices.size(), units_);
    const Steps fair = kUnitsAThread * site.resources.threads.value_or(1);
    return 2 * steps >= fair ? steps : std::min(fair, units_);
  }

  [[nodiscard]] std::unique_ptr<Trial> set_up(const BenchTarget& site) const override {
    return std::make_unique<CountTrial>(n_, options_at(site));
  }

  /// A whole count is known. A sample is counted again, in another way.
  [[nodiscard]] std::string expected(Steps steps, const BenchTarget& site) const override {
    if (steps == units_) return std::to_string(known::kSolutions.at(n_));
    const CountOptions options = options_at(site);
    const auto make_cross_check = engine_info(options.engine).bench.make_cross_check;
    if (make_cross_check == nullptr) throw Error("this engine has no way to check a sample");
    const auto [engine, slices] =
        make_cross_check(n_, site.has_gpus() ? Backend::cuda : Backend::cpu, options);
    return to_string(
        count_first(slices * steps, plan_engines(*engine, *engine, options), options.control.stop));
  }

 private:
  [[nodiscard]] CountOptions options_at(const BenchTarget& site) const {
    CountOptions options = options_;
    options.resources = site.resources;
    return options;
  }

  int n_;
  double share_;
  CountOptions options_;
  std::uint64_t units_;
};

}  // namespace

std::unique_ptr<Job> count_job(Engine engine, int n, double share, std::stop_token stop) {
  return std::make_unique<CountJob>(engine, n, share, std::move(stop));
}

}  // namespace nqueens::benchmarking
