#include "nqueens/bench.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cuda/runtime/devices.hpp"
#include "host/diagnose/bench/timer.hpp"
#include "host/diagnose/bench/workloads.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/timed_stop.hpp"
#include "host/system/resources.hpp"

namespace nqueens {
namespace benchmarking {
namespace {

struct Budget {
  Effort effort;
  double longest_generation_seconds;
  double seconds;
};

constexpr Budget kQuick{{.runs = 3, .least_seconds = 0.02}, 0.4, 30};
constexpr Budget kFull{{.runs = 5, .least_seconds = 0.1}, 4, 300};

class Bench {
 public:
  explicit Bench(const BenchOptions& options)
      : options_(&options),
        budget_(options.quick ? kQuick : kFull),
        stop_(options.control.stop, options.time_limit_seconds),
        survey_(survey_sites(options.resources)) {}

  BenchResult run() {
    BenchResult result{
        .quick = options_->quick, .build = build_info(), .cpu = cpu_info(), .gpus = survey_.gpus};
    result.cpu.threads = threads_of(options_->resources);
    std::uint64_t jobs = 0;
    for (const Work& work : all_works()) jobs += sizes_of(work).size();
    ProgressReporter progress(options_->control, jobs);
    std::uint64_t done = 0;
    for (const Work& work : all_works()) {
      seconds_an_item_.clear();
      for (const std::uint64_t size : sizes_of(work)) {
        if (!stop_.token().stop_requested()) measure(work, size, result.measurements);
        progress.tick(++done);
      }
    }
    result.complete = !stop_.token().stop_requested();
    return result;
  }

 private:
  [[nodiscard]] const std::vector<std::uint64_t>& sizes_of(const Work& work) const {
    return options_->quick ? work.quick_sizes : work.sizes;
  }

  [[nodiscard]] static bool is_emulated(const BenchTarget& site) {
    return site.has_gpus() && cuda::is_emulated();
  }

  /// A second card of one model is timed at one large size, which shows if it is the slower.
  [[nodiscard]] bool is_for_twins(const Work& work, std::uint64_t size) const {
    return size == work.twin_size && (!options_->quick || &work == &all_works().front());
  }

  /// Empty if it should be run.
  [[nodiscard]] std::string why_not(const Work& work, const Job& job,
                                    const BenchTarget& site) const {
    if (is_emulated(site) && seconds_an_item_.contains(site.place)) return "emulated: not run";
    if (!job.fits(site)) return "does not fit in memory";
    const auto known = seconds_an_item_.find(site.place);
    const bool is_too_long =
        work.kind == Kind::generations && known != seconds_an_item_.end() &&
        known->second * job.extent().items > budget_.longest_generation_seconds;
    return is_too_long ? "too slow to repeat" : "";
  }

  /// The widest site of the same kind that has room for the job.
  [[nodiscard]] const BenchTarget& checker_for(const Job& job, const BenchTarget& site) const {
    const BenchTarget* checker = &site;
    for (const BenchTarget& other : survey_.sites) {
      if (other.has_gpus() == site.has_gpus() && job.fits(other)) checker = &other;
    }
    return *checker;
  }

  void measure(const Work& work, std::uint64_t size, std::vector<Measurement>& measurements) {
    const std::unique_ptr<Job> job =
        work.make_job(size, options_->quick ? Scope::quick : Scope::full, stop_.token());
    const std::string name = fmt::format("{}, {} {},", work.name, work.size_name(), size);
    const bool is_late =
        size != sizes_of(work).front() && watch_.seconds() > work.due * budget_.seconds;
    JobTimer timer(*job, name, stop_.token());
    for (const BenchTarget& site : survey_.sites) {
      if (site.has_gpus() && !work.runs_on_gpus) continue;
      if (site.is_twin && !is_for_twins(work, size) && !is_emulated(site)) continue;
      Measurement measurement{work.name, size, site.place, std::nullopt,
                              is_late ? "no time left" : why_not(work, *job, site)};
      if (measurement.why_untimed.empty() && is_emulated(site)) {
        if (!exercise(work, name, site)) return;
        measurement.why_untimed = "emulated: right, not timed";
      } else if (measurement.why_untimed.empty()) {
        measurement.timing = timer.time(site, checker_for(*job, site), budget_.effort);
        if (!measurement.timing) return;
        seconds_an_item_[site.place] =
            static_cast<double>(site.copies()) / measurement.timing->items_a_second();
      }
      measurements.push_back(measurement);
    }
  }

  /// Takes an emulated site through all that a real one does, checked by the CPU. False if stopped.
  bool exercise(const Work& work, const std::string& name, const BenchTarget& site) {
    seconds_an_item_[site.place] = 0;
    const std::unique_ptr<Job> job =
        work.make_job(sizes_of(work).front(), Scope::token, stop_.token());
    return JobTimer(*job, name, stop_.token()).time(site, survey_.sites.front(), {}).has_value();
  }

  const BenchOptions* options_;
  Budget budget_;
  Stopwatch watch_;
  TimedStop stop_;
  Survey survey_;
  std::map<std::string, double> seconds_an_item_;  ///< By place, at this work's last size.
};

}  // namespace
}  // namespace benchmarking

BenchResult bench(const BenchOptions& options) {
  validate(options.resources);
  validate_time_limit(options.time_limit_seconds);
  const Stopwatch watch;
  BenchResult result = benchmarking::Bench(options).run();
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
