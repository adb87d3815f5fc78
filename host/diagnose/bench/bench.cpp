// Runs a bench: every workload, at each of its sizes, on every target, within a time budget.
#include "nqueens/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <map>
#include <set>

#include "host/diagnose/bench/timer.hpp"
#include "host/diagnose/bench/workloads.hpp"
#include "host/io/values.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/simd.hpp"
#include "host/support/stop.hpp"
#include "host/system/memory.hpp"
#include "host/system/origin.hpp"
#include "host/system/resources.hpp"

namespace nqueens {
namespace benchmarking {
namespace {

struct Budget {
  TimerOptions timer_options;
  double max_generation_seconds;
  double total_seconds;  ///< It leaves time for the jobs that are running as it ends.
};

constexpr Budget kQuick{{.min_runs = 3, .min_seconds = 0.02, .max_tries = 2}, 0.4, 23};
constexpr Budget kFull{{.min_runs = 5, .min_seconds = 0.1, .max_tries = 3}, 4, 240};

/// A GPU's runs are this much longer, since its clock and its energy counter are slow to respond.
constexpr double kGpuRunLength = 2;

SimdTarget simd_target_named(const std::string& name) {
  const std::vector<SimdTarget> targets = runnable_simd_targets();
  std::vector<std::string_view> names(targets.size());
  std::ranges::transform(targets, names.begin(), &SimdTarget::name);
  return targets[parse_name("--simd, on this CPU,", name, names)];
}

class Bench {
 public:
  explicit Bench(const BenchOptions& options)
      : options_(&options),
        budget_(options.quick ? kQuick : kFull),
        chosen_(choose_workloads(options)),
        stop_(options.control.stop, options.time_limit_seconds),
        machine_(find_targets(options.resources, options.scaling, nvml_)) {}

  BenchResult run() {
    BenchResult result = described();
    std::uint64_t jobs = 0;
    double shares = 0;
    for (const auto& [workload, sizes] : chosen_) {
      jobs += sizes.size();
      shares += workload->time_share;
    }
    ProgressReporter progress(options_->control, jobs);
    std::uint64_t done = 0;
    double due = 0;
    for (const auto& [workload, sizes] : chosen_) {
      seconds_per_item_.clear();
      exercised_.clear();
      due += budget_.total_seconds * workload->time_share / shares;
      for (const std::uint64_t size : sizes) {
        const bool is_late = has_budget() && size != sizes.front() && watch_.seconds() > due;
        try {
          throw_if_stopped(stop_.token());
          measure(*workload, size, is_late, result.measurements);
        } catch (const Stopped&) {
          return result;
        }
        progress.tick(++done);
      }
    }
    result.complete = !stop_.token().stop_requested();
    return result;
  }

 private:
  [[nodiscard]] BenchResult described() const {
    BenchResult result{
        .quick = options_->quick, .build = build_info(), .cpu = cpu_info(), .gpus = machine_.gpus};
    result.threads = threads_of(options_->resources);
    result.scaling = options_->scaling;
    result.date = format_utc(static_cast<double>(std::time(nullptr)));
    result.host = this_origin().host;
    result.os = operating_system();
    result.memory_bytes = static_cast<std::uint64_t>(total_memory());
    return result;
  }

  [[nodiscard]] bool has_budget() const {
    return options_->only.empty() && options_->sizes.empty() && !options_->repeats &&
           !options_->scaling;
  }

  [[nodiscard]] TimerOptions timer_options(const BenchTarget& target) const {
    TimerOptions options = budget_.timer_options;
    options.min_runs = options_->repeats.value_or(options.min_runs);
    options.has_exact_runs = options_->repeats.has_value();
    if (target.has_gpus()) options.min_seconds *= kGpuRunLength;
    return options;
  }

  /// A second GPU of the same model is timed at only one large size, to show whether it is slower.
  /// A quick bench does that for the first workload only.
  [[nodiscard]] bool has_row(const Workload& workload, std::uint64_t size,
                             const BenchTarget& target) const {
    if (!target.has_gpus()) return workload.reach >= Reach::threads || target.workers() == 1;
    if (workload.reach != Reach::gpus) return false;
    return !target.is_duplicate_gpu || target.is_emulated() ||
           (size == workload.large_size() &&
            (!options_->quick || &workload == chosen_.front().workload));
  }

  /// Empty if the job should be run on this target.
  [[nodiscard]] std::string reason_to_skip(const Workload& workload, std::uint64_t size,
                                           const Job& job, const BenchTarget& target) const {
    if (exercised_.contains(target.place)) return "emulated: not run";
    if (!job.fits(target)) return "does not fit in memory";
    if (!options_->sizes.empty()) return "";
    if (!target.has_gpus() && size > workload.largest_usual_on_cpu)
      return "slow: only if asked for";
    const auto known = seconds_per_item_.find(target.place);
    const bool is_too_long = workload.kind == WorkloadKind::generations &&
                             known != seconds_per_item_.end() &&
                             known->second * job.extent().items > budget_.max_generation_seconds;
    return is_too_long ? "too slow to repeat" : "";
  }

  /// The last target of the same kind, CPU or GPU, that has memory for the job. That is all threads
  /// or all GPUs, where possible.
  [[nodiscard]] const BenchTarget& checker_for(const Job& job, const BenchTarget& target) const {
    const BenchTarget* checker = &target;
    for (const BenchTarget& other : machine_.targets) {
      if (other.has_gpus() == target.has_gpus() && job.fits(other)) checker = &other;
    }
    return *checker;
  }

  void measure(const Workload& workload, std::uint64_t size, bool is_late,
               std::vector<Measurement>& measurements) {
    const std::unique_ptr<Job> job =
        workload.make_job(size, options_->quick ? JobScale::quick : JobScale::full, stop_.token());
    const std::string name = fmt::format("{}, {} {},", workload.name, workload.size_name(), size);
    JobTimer timer(*job, name, stop_.token());
    for (const BenchTarget& target : machine_.targets) {
      if (!has_row(workload, size, target)) continue;
      Measurement measurement{
          workload.name, size, target.place, std::nullopt,
          is_late ? "no time left" : reason_to_skip(workload, size, *job, target)};
      if (measurement.why_untimed.empty() && target.is_emulated()) {
        if (!exercise(workload, name, target)) return;
        measurement.why_untimed = "emulated: right, not timed";
      } else if (measurement.why_untimed.empty()) {
        measurement.timing = timer.time(target, checker_for(*job, target), timer_options(target));
        if (!measurement.timing) return;
        seconds_per_item_[target.place] =
            static_cast<double>(target.copies()) / measurement.timing->items_a_second();
      }
      measurements.push_back(measurement);
    }
  }

  /// Runs a minimal job on an emulated target, through the same code as on a real one, and checks
  /// it on the CPU. Returns false if stopped.
  bool exercise(const Workload& workload, const std::string& name, const BenchTarget& target) {
    exercised_.insert(target.place);
    const std::unique_ptr<Job> job =
        workload.make_job(workload.sizes.front(), JobScale::minimal, stop_.token());
    return JobTimer(*job, name, stop_.token())
        .time(target, machine_.targets.front(), {})
        .has_value();
  }

  const BenchOptions* options_;
  Budget budget_;
  std::vector<ChosenWorkload> chosen_;
  Stopwatch watch_;
  TimedStop stop_;
  Nvml nvml_;
  TargetList machine_;
  // These two are keyed by target name, and describe the current workload.
  std::map<std::string, double> seconds_per_item_;  ///< At the last size that was timed.
  std::set<std::string> exercised_;  ///< The emulated targets that have already run it.
};

}  // namespace
}  // namespace benchmarking

BenchResult bench(const BenchOptions& options) {
  validate(options.resources);
  validate_time_limit(options.time_limit_seconds);
  if (const int repeats = options.repeats.value_or(1); repeats < 1 || repeats > kMaxBenchRepeats)
    throw InputError(
        fmt::format("repeats must be from 1 to {}, not {}", kMaxBenchRepeats, repeats));
  std::optional<ForcedSimdTarget> forced;
  if (options.simd) forced.emplace(benchmarking::simd_target_named(*options.simd));
  const Stopwatch watch;
  BenchResult result = benchmarking::Bench(options).run();
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
