#include "host/diagnose/bench/timer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "cuda/runtime/gpu_timer.hpp"
#include "host/support/stopwatch.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr std::size_t kMaxRepeats = 25;

/// Work is enlarged to well past the least, so that many threads have many units each.
constexpr double kMargin = 3;
/// A short run says little about a long one.
constexpr double kMaxGrowth = 32;

Steps enlarged(Steps steps, Steps most, double times_too_short) {
  const double growth = std::min(kMaxGrowth, kMargin * times_too_short);
  const Steps wanted = steps * std::bit_floor(static_cast<Steps>(std::ceil(growth * 1.5)));
  return wanted > most / 2 ? most : wanted;
}

}  // namespace

JobTimer::Run JobTimer::run_once(Trial& trial) const {
  trial.prepare();
  const Stopwatch watch;
  trial.run(steps_);
  return {watch.seconds(), trial.outcome()};
}

std::vector<JobTimer::Run> JobTimer::repeat(Trial& trial, Effort effort) {
  std::vector<Run> runs;
  for (const Steps most = job_->extent().most; runs.empty() && !stop_.stop_requested();) {
    static_cast<void>(run_once(trial));  // The warm-up.
    const Run first = run_once(trial);
    if (first.seconds < effort.least_seconds && steps_ < most) {
      steps_ = enlarged(steps_, most, effort.least_seconds / first.seconds);
    } else {
      runs.push_back(first);
    }
  }
  const Stopwatch watch;
  while (!stop_.stop_requested() &&
         (std::cmp_less(runs.size(), effort.runs) || runs.size() % 2 == 0 ||
          (runs.size() < kMaxRepeats && watch.seconds() < effort.least_seconds))) {
    runs.push_back(run_once(trial));
  }
  return runs;
}

void JobTimer::check(const std::vector<Run>& runs, const BenchTarget& site,
                     const BenchTarget& checker) {
  if (stop_.stop_requested()) return;
  const auto [known, is_new] = answers_.try_emplace(job_->answer_key(steps_));
  if (is_new) known->second = job_->expected(steps_, checker);
  for (const Run& run : runs) {
    if (run.outcome.answer == known->second || stop_.stop_requested()) continue;
    throw MachineError(fmt::format("a wrong answer in {} on {}: it gave {}, and the check gave {}",
                                   name_, site.place, run.outcome.answer, known->second));
  }
}

std::optional<Timing> JobTimer::time(const BenchTarget& site, const BenchTarget& checker,
                                     Effort effort) {
  // A card may be far slower than the site before it, so each finds its own amount.
  if (site.resources.devices.size() == 1) steps_ = job_->extent().first;
  steps_ = job_->enough_for(steps_, site);
  const Stopwatch set_up;
  std::unique_ptr<Trial> trial = job_->set_up(site);
  double start_up = site.start_up_seconds + set_up.seconds();
  if (site.has_gpus()) {  // Memory is taken, and kernels are loaded, on first use.
    const double cold = run_once(*trial).seconds;
    start_up += std::max(0.0, cold - run_once(*trial).seconds);
  }
  std::vector<Run> runs = repeat(*trial, effort);
  if (stop_.stop_requested()) return std::nullopt;

  std::ranges::sort(runs, {}, &Run::seconds);
  const double jobs = runs.front().outcome.jobs;
  Timing timing{.seconds = runs[runs.size() / 2].seconds / jobs,
                .least_seconds = runs.front().seconds / jobs,
                .most_seconds = runs.back().seconds / jobs,
                .runs = static_cast<int>(runs.size()),
                .jobs_a_run = jobs,
                .items = job_->extent().items};
  if (site.has_gpus()) {
    // The meter's events slow small jobs down, so it gets a run of its own.
    trial->prepare();
    const cuda::BusySeconds busy = cuda::time_gpu_work([&] { trial->run(steps_); });
    timing.gpu = {start_up, busy.transfers / jobs, busy.kernels / jobs};
    runs.push_back({0, trial->outcome()});
  }
  trial.reset();  // The check may need its memory.
  check(runs, site, checker);
  return stop_.stop_requested() ? std::nullopt : std::optional(timing);
}

}  // namespace nqueens::benchmarking
