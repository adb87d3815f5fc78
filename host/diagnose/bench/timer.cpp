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

/// A run that is too short aims for this multiple of the minimum time, so that each of many threads
/// gets many units.
constexpr double kTimeMargin = 3;
/// Limits each enlargement, because a very short run predicts a long one badly.
constexpr double kMaxGrowth = 32;

/// Multiplies the steps by a power of two near the growth needed. Past half of `max_steps`, it
/// takes them all.
Steps enlarged(Steps steps, Steps max_steps, double times_too_short) {
  const double growth = std::min(kMaxGrowth, kTimeMargin * times_too_short);
  const Steps wanted = steps * std::bit_floor(static_cast<Steps>(std::ceil(growth * 1.5)));
  return wanted > max_steps / 2 ? max_steps : wanted;
}

}  // namespace

JobTimer::TimedRun JobTimer::run_once(JobRunner& runner) const {
  runner.prepare();
  const Stopwatch watch;
  runner.run(steps_);
  return {watch.seconds(), runner.outcome()};
}

std::vector<JobTimer::TimedRun> JobTimer::repeat(JobRunner& runner, TimerOptions options) {
  const Steps max_steps = job_->extent().max_steps;
  TimedRun first = run_once(runner);
  while (first.seconds < options.min_seconds && steps_ < max_steps && !stop_.stop_requested()) {
    steps_ = enlarged(steps_, max_steps, options.min_seconds / first.seconds);
    static_cast<void>(run_once(runner));  // Warm up again, at the new length.
    first = run_once(runner);
  }
  std::vector<TimedRun> runs{first};
  // The number of runs is made odd, so that the median is one of them.
  const Stopwatch watch;
  while (!stop_.stop_requested() &&
         (std::cmp_less(runs.size(), options.min_runs) || runs.size() % 2 == 0 ||
          (runs.size() < kMaxRepeats && watch.seconds() < options.min_seconds))) {
    runs.push_back(run_once(runner));
  }
  return runs;
}

void JobTimer::check(const std::vector<TimedRun>& runs, const BenchTarget& target,
                     const BenchTarget& checker) {
  if (stop_.stop_requested()) return;
  const auto [known, is_new] = answers_.try_emplace(job_->answer_key(steps_));
  if (is_new) known->second = job_->expected(steps_, checker);
  for (const TimedRun& run : runs) {
    if (run.outcome.answer == known->second || stop_.stop_requested()) continue;
    throw MachineError(fmt::format("a wrong answer in {} on {}: it gave {}, and the check gave {}",
                                   name_, target.place, run.outcome.answer, known->second));
  }
}

std::optional<Timing> JobTimer::time(const BenchTarget& target, const BenchTarget& checker,
                                     TimerOptions options) {
  if (stop_.stop_requested()) return std::nullopt;
  // A GPU may be far slower than the previous target, so each starts again from the initial steps.
  if (target.resources.devices.size() == 1) steps_ = job_->extent().initial_steps;
  steps_ = job_->steps_for(steps_, target);
  const Stopwatch set_up_watch;
  std::unique_ptr<JobRunner> runner = job_->make_runner(target);
  double start_up = target.start_up_seconds + set_up_watch.seconds();
  const double warm_up = run_once(*runner).seconds;
  // A GPU's first run also allocates memory and loads kernels. That extra time is start-up.
  if (target.has_gpus()) start_up += std::max(0.0, warm_up - run_once(*runner).seconds);
  std::vector<TimedRun> runs = repeat(*runner, options);
  if (stop_.stop_requested()) return std::nullopt;

  std::ranges::sort(runs, {}, &TimedRun::seconds);
  const double jobs = runs.front().outcome.jobs;
  Timing timing{.seconds = runs[runs.size() / 2].seconds / jobs,
                .least_seconds = runs.front().seconds / jobs,
                .most_seconds = runs.back().seconds / jobs,
                .runs = static_cast<int>(runs.size()),
                .jobs_a_run = jobs,
                .items = job_->extent().items};
  if (target.has_gpus()) {
    // CUDA events slow small jobs down, so kernels and transfers are timed in a separate run.
    runner->prepare();
    const cuda::BusySeconds busy = cuda::time_gpu_work([&] { runner->run(steps_); });
    timing.gpu = {start_up, busy.transfers / jobs, busy.kernels / jobs};
    runs.push_back({0, runner->outcome()});
  }
  runner.reset();  // The check may need the runner's memory.
  check(runs, target, checker);
  return stop_.stop_requested() ? std::nullopt : std::optional(timing);
}

}  // namespace nqueens::benchmarking
