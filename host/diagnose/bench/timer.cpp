#include "host/diagnose/bench/timer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "cuda/runtime/gpu_timer.hpp"
#include "host/support/stopwatch.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr std::size_t kMaxRepeats = 25;

/// A run that is too short aims for this multiple of the minimum time, so that each of many threads
/// gets many units.
constexpr double kTimeMargin = 3;
/// Limits each enlargement, because a very short run predicts a long one badly.
constexpr double kMaxGrowth = 4;

/// Multiplies the steps by a power of two near the growth needed. Past half of `max_steps`, it
/// takes them all.
Steps enlarged(Steps steps, Steps max_steps, double seconds, double min_seconds) {
  const double growth = std::min(kMaxGrowth, kTimeMargin * min_seconds / seconds);
  const Steps wanted = steps * std::bit_floor(static_cast<Steps>(std::ceil(growth * 1.5)));
  return wanted > max_steps / 2 ? max_steps : wanted;
}

}  // namespace

JobTimer::TimedRun JobTimer::run_once(JobRunner& runner) {
  runner.prepare();
  const Stopwatch watch;
  runner.run(steps_);
  TimedRun run{watch.seconds(), runner.outcome()};
  given_.insert(run.outcome.answer);
  return run;
}

void JobTimer::lengthen(JobRunner& runner, double warm_up, double min_seconds) {
  const Steps max_steps = job_->extent().max_steps;
  while (steps_ < max_steps && min_seconds > 0 && !stop_.stop_requested()) {
    // A cold run is slower, so it settles the matter only if it is far over the minimum.
    const double seconds = warm_up > 10 * min_seconds ? warm_up : run_once(runner).seconds;
    if (seconds >= min_seconds) return;
    steps_ = enlarged(steps_, max_steps, seconds, min_seconds);
    given_.clear();
    warm_up = run_once(runner).seconds;
  }
}

Timing JobTimer::repeat(JobRunner& runner, const BenchTarget& target, TimerOptions options) {
  Timing timing;
  std::vector<double>& runs = timing.run_seconds;
  const Stopwatch watch;
  const auto needs_more = [&] {
    if (std::cmp_less(runs.size(), options.min_runs)) return true;
    return !options.has_exact_runs && runs.size() < kMaxRepeats &&
           watch.seconds() < options.min_seconds;
  };
  const std::optional<double> watts = watts_during(target.energy, [&] {
    while (runs.empty() || (needs_more() && !stop_.stop_requested())) {
      const auto [seconds, outcome] = run_once(runner);
      timing.jobs_a_run = outcome.jobs;
      timing.items = outcome.items.value_or(job_->extent().items);
      runs.push_back(seconds / outcome.jobs);
    }
  });
  std::vector<double> sorted = runs;
  std::ranges::sort(sorted);
  timing.seconds = std::midpoint(sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2]);
  timing.least_seconds = sorted.front();
  timing.most_seconds = sorted.back();
  timing.runs = static_cast<int>(runs.size());
  if (watts) timing.joules = *watts * timing.seconds;
  return timing;
}

void JobTimer::check(const BenchTarget& target, const BenchTarget& checker) {
  if (stop_.stop_requested()) return;
  const auto [known, is_new] = answers_.try_emplace(job_->answer_key(steps_));
  if (is_new) known->second = job_->expected(steps_, checker);
  for (const std::string& answer : given_) {
    if (answer == known->second || stop_.stop_requested()) continue;
    throw MachineError(fmt::format("a wrong answer in {} on {}: it gave {}, and the check gave {}",
                                   name_, target.place, answer, known->second));
  }
}

std::optional<Timing> JobTimer::time(const BenchTarget& target, const BenchTarget& checker,
                                     TimerOptions options) {
  if (stop_.stop_requested()) return std::nullopt;
  // A GPU may be far slower than the previous target, so each starts again from the initial steps.
  if (target.resources.devices.size() == 1) steps_ = job_->extent().initial_steps;
  steps_ = job_->steps_for(steps_, target);
  given_.clear();
  const Stopwatch set_up_watch;
  std::unique_ptr<JobRunner> runner = job_->make_runner(target);
  double start_up = target.start_up_seconds + set_up_watch.seconds();
  double warm_up = run_once(*runner).seconds;
  if (target.has_gpus()) {
    // A GPU's first run also allocates memory and loads kernels. That extra time is start-up.
    const double cold = std::exchange(warm_up, run_once(*runner).seconds);
    start_up += std::max(0.0, cold - warm_up);
  }
  lengthen(*runner, warm_up, options.min_seconds);
  Timing timing = repeat(*runner, target, options);
  for (int tries = 1; tries < options.max_tries && timing.is_noisy(); ++tries)
    timing = std::ranges::min(timing, repeat(*runner, target, options), {}, &Timing::spread);
  if (stop_.stop_requested()) return std::nullopt;

  if (target.has_gpus()) {
    // CUDA events slow small jobs down, so kernels and transfers are timed in a separate run.
    runner->prepare();
    const cuda::BusySeconds busy = cuda::time_gpu_work([&] { runner->run(steps_); });
    timing.gpu = {start_up, busy.transfers / timing.jobs_a_run, busy.kernels / timing.jobs_a_run};
    given_.insert(runner->outcome().answer);
  }
  runner.reset();  // The check may need the runner's memory.
  check(target, checker);
  return stop_.stop_requested() ? std::nullopt : std::optional(timing);
}

}  // namespace nqueens::benchmarking
