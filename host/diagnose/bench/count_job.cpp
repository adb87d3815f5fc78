// The bench job that counts. For a large board it counts only the first units, a fair sample.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "host/board/rules.hpp"
#include "host/count/run.hpp"
#include "host/diagnose/bench/job.hpp"
#include "host/diagnose/known_counts.hpp"
#include "host/engines/table.hpp"
#include "host/smc/run.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::benchmarking {
namespace {

/// With fewer units each, the threads would finish at very different times.
constexpr Steps kUnitsPerThread = 12;
constexpr Steps kSlowUnitsPerThread = 3;

/// Forwards to a worker that it does not own. `run_plan` consumes its plan, so this lets the real
/// worker keep its memory and its tuned batch size for the next run.
class BorrowedWorker final : public Worker {
 public:
  explicit BorrowedWorker(Worker& worker) : Worker(worker.device()), worker_(&worker) {}

  void work(WorkQueue& queue, const std::stop_token& stop) override { worker_->work(queue, stop); }

 private:
  Worker* worker_;
};

Uint128 count_first(std::uint64_t units, const Plan& plan, const std::stop_token& stop) {
  Plan borrowed{plan.engine, plan.backend, plan.units, {}, plan.make_cpu_counter};
  for (const auto& worker : plan.workers)
    borrowed.workers.push_back(std::make_unique<BorrowedWorker>(*worker));
  // A count carries on when a GPU fails, and only sends a note. That would falsify the timing.
  const auto fail = [](std::string_view note) { throw MachineError(std::string(note)); };
  return run_plan(std::move(borrowed), std::array{UnitRange{0, units}},
                  {.on_note = fail, .stop = stop})
      .solutions;
}

std::optional<std::uint64_t> published_count(const Board& board) {
  if (!is_plain(board) || board.rows >= std::ssize(known::kSolutions)) return std::nullopt;
  return known::kSolutions.at(board.rows);
}

/// For ordinary queens, the published total or else an estimate, which is good to about 3%.
std::optional<double> likely_total(const Board& board, const std::stop_token& stop) {
  constexpr std::uint64_t kPopulations = 2000;
  if (!is_plain(board)) return std::nullopt;
  if (const auto published = published_count(board)) return *published;
  const smc::Plan plan(board, stop);
  smc::CpuPopulations populations(plan.guide());
  smc::Moments moments;
  for (std::uint64_t number = 0; number < kPopulations; ++number)
    moments.add(populations.run(1, number));
  return std::exp(smc::estimate_from(moments, plan).log_count.value);
}

class CountRunner final : public JobRunner {
 public:
  CountRunner(const Board& board, std::optional<double> total, const CountOptions& options)
      : total_(total), stop_(options.control.stop), plan_(plan_count(board, options)) {}

  void run(Steps steps) override {
    steps_ = steps;
    solutions_ = count_first(steps, plan_, stop_);
  }

  /// Units differ in cost, so a sample's share of the solutions is the better measure of it.
  [[nodiscard]] RunOutcome outcome() override {
    const auto found = static_cast<double>(solutions_);
    const double jobs = total_ && found > 0 && steps_ < plan_.units
                            ? found / *total_
                            : static_cast<double>(steps_) / static_cast<double>(plan_.units);
    return {to_string(solutions_), jobs, total_.value_or(found / jobs)};
  }

 private:
  std::optional<double> total_;
  std::stop_token stop_;
  Plan plan_;
  Steps steps_ = 0;
  Uint128 solutions_ = 0;
};

class CountJob final : public Job {
 public:
  CountJob(const EngineInfo& info, const Board& board, double share, std::stop_token stop)
      : board_(board),
        total_(likely_total(board, stop)),
        share_(share),
        options_{.engine = info.engine, .control = {.stop = std::move(stop)}},
        units_(info.units(board, info.latest_numbering(board))),
        units_per_thread_(board.rows > info.bench.largest_with_quick_units ? kSlowUnitsPerThread
                                                                           : kUnitsPerThread) {}

  [[nodiscard]] Extent extent() const override {
    const auto sample = static_cast<Steps>(share_ * static_cast<double>(units_));
    return {std::min(std::max(sample, units_per_thread_), units_), units_};
  }

  [[nodiscard]] Steps steps_for(Steps steps, const BenchTarget& target) const override {
    if (target.has_gpus()) return std::min(steps * target.resources.devices.size(), units_);
    const Steps fair = units_per_thread_ * target.resources.threads.value_or(1);
    return 2 * steps > fair ? steps : std::min(fair, units_);
  }

  [[nodiscard]] std::unique_ptr<JobRunner> make_runner(const BenchTarget& target) const override {
    return std::make_unique<CountRunner>(board_, total_, options_for(target));
  }

  /// The published answer, or else a recount by the engine's cross-check.
  [[nodiscard]] std::string expected(Steps steps, const BenchTarget& target) const override {
    if (const auto published = published_count(board_); published && steps == units_)
      return std::to_string(*published);
    const CountOptions options = options_for(target);
    const auto make_cross_check = engine_info(options.engine).bench.make_cross_check;
    if (make_cross_check == nullptr) throw Error("this engine has no way to check a sample");
    auto engine =
        make_cross_check(board_, target.has_gpus() ? Backend::cuda : Backend::cpu, options);
    return to_string(
        count_first(steps, plan_engine(std::move(engine), options), options.control.stop));
  }

 private:
  [[nodiscard]] CountOptions options_for(const BenchTarget& target) const {
    CountOptions options = options_;
    options.resources = target.resources;
    return options;
  }

  Board board_;
  std::optional<double> total_;
  double share_;
  CountOptions options_;
  std::uint64_t units_;
  Steps units_per_thread_;
};

}  // namespace

std::unique_ptr<Job> count_job(Engine engine, const Board& board, double share,
                               std::stop_token stop) {
  return std::make_unique<CountJob>(engine_info(engine), board, share, std::move(stop));
}

}  // namespace nqueens::benchmarking
