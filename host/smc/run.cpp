#include "host/smc/run.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <vector>

#include "cuda/smc/gpu_populations.hpp"
#include "host/board/rules.hpp"
#include "host/engines/constraint/hopeless.hpp"
#include "host/support/stop.hpp"
#include "host/support/thread_pool.hpp"
#include "host/system/gpus.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::smc {
namespace {

constexpr double kSecondsPerLaunch = 0.1;
constexpr std::uint64_t kMaxPopulationsPerLaunch = 1 << 20;
constexpr std::uint64_t kMinPopulationsWithSolutions = 4;

/// One thread's own, on a cache line of its own.
struct alignas(64) OwnMoments : Moments {};

Moments total_of(const std::vector<OwnMoments>& each) {
  Moments total;
  for (const Moments& own : each) total.add(own);
  return total;
}

Moments run_on_cpu(const Plan& plan, std::uint64_t seed, int threads, Allowance& time) {
  std::vector<OwnMoments> each(threads);
  run_on_threads(plan, threads, time,
                 [&](std::size_t thread, CpuPopulations& populations, std::uint64_t number) {
                   each[thread].add(populations.run(seed, number));
                 });
  return total_of(each);
}

Moments run_on_gpus(const Plan& plan, std::uint64_t seed, const std::vector<GpuInfo>& gpus,
                    Allowance& time) {
  std::vector<OwnMoments> each(gpus.size());
  std::atomic<std::uint64_t> next = 0;
  ThreadPool(gpus.size()).run(gpus.size(), [&](std::size_t index, std::size_t thread) {
    const auto populations = cuda::make_smc_populations(gpus[index].index, plan.guide());
    // Launches grow while they are short, or while growing costs them little time.
    double last_seconds = 0;
    for (std::uint64_t count = 1; time.seconds_left() > last_seconds;) {
      const Stopwatch watch;
      for (const Weight& weight : populations->run(seed, next.fetch_add(count), count))
        each[index].add(weight);
      const double seconds = watch.seconds();
      if (seconds < kSecondsPerLaunch ||
          (count < populations->at_once() && seconds < 2 * last_seconds))
        count = std::min(4 * count, kMaxPopulationsPerLaunch);
      last_seconds = seconds;
      if (thread == 0) time.report();
    }
  });
  return total_of(each);
}

CountEstimate exactly(double log_count) { return {{log_count, log_count, log_count}}; }

}  // namespace

double Allowance::seconds_left() const {
  constexpr double kShareToUse = 0.97;
  return control_->stop.stop_requested()
             ? 0
             : std::max(0.0, (kShareToUse * seconds_) - watch_.seconds());
}

void Allowance::report() {
  const double used = watch_.seconds();
  if (!control_->on_progress || used < next_report_) return;
  control_->on_progress(
      {static_cast<std::uint64_t>(100 * std::min(1.0, used / seconds_)), 100, used});
  next_report_ = used + 0.1;
}

void run_on_threads(const Plan& plan, int threads, Allowance& time, const PopulationTask& task) {
  std::atomic<std::uint64_t> next = 0;
  // If a callback throws, the other threads must end too.
  std::stop_source failed;  // NOLINT(misc-const-correctness): the standard's method is not const.
  ThreadPool(threads).run(threads, [&](std::size_t /*task*/, std::size_t thread) {
    CpuPopulations populations(plan.guide());
    try {
      while (time.seconds_left() > 0 && !failed.stop_requested()) {
        task(thread, populations, next++);
        if (thread == 0) time.report();
      }
    } catch (...) {
      failed.request_stop();
      throw;
    }
  });
}

CountEstimate estimate_from(const Moments& moments, const Plan& plan) {
  constexpr double kNormal95 = 1.959964;
  // The weights have a long upper tail, so a few of them understate their own spread.
  const double error = moments.relative_error() * (1 + (4 / moments.effective_size()));
  const double value = moments.log_mean() + plan.log_factor();
  return {{value, value - (kNormal95 * error), value + (kNormal95 * error)},
          error,
          moments.populations};
}

std::optional<CountEstimate> estimate_count(const Board& board, std::uint64_t seed,
                                            const Resources& resources, Allowance& time) {
  constexpr double kNone = -std::numeric_limits<double>::infinity();
  std::vector<GpuInfo> gpus;
  if (requires_gpus(resources) || time.seconds_left() > 3 * kGpuStartSeconds)
    gpus = trusted_gpus(resources, time.control(), check_against_cpu);
  std::optional<Plan> plan;
  try {
    if (constraint::is_hopeless(board) || plan.emplace(board, time.control().stop).is_impossible())
      return exactly(kNone);
  } catch (const Stopped&) {
    return std::nullopt;
  }
  if (plan->is_exact()) return exactly(log_of(CpuPopulations(plan->guide()).run(seed, 0)));
  const Moments moments = gpus.empty() ? run_on_cpu(*plan, seed, threads_of(resources), time)
                                       : run_on_gpus(*plan, seed, gpus, time);
  if (moments.with_solutions < kMinPopulationsWithSolutions) return std::nullopt;
  CountEstimate estimate = estimate_from(moments, *plan);
  estimate.backend = gpus.empty() ? Backend::cpu : Backend::cuda;
  return estimate;
}

void check_against_cpu(int device) {
  constexpr std::uint64_t kPopulations = 3;
  // Two chunks, with an endgame; and empty rows, with none.
  for (const Board& board : {Board::square(36), Board{12, 20, 9}}) {
    const Plan plan(checked(board), {});
    Guide guide = plan.guide();
    guide.roots = 2;
    std::vector<Weight> expected(kPopulations);
    for (std::uint64_t i = 0; i < kPopulations; ++i) expected[i] = CpuPopulations(guide).run(1, i);
    if (cuda::make_smc_populations(device, guide)->run(1, 0, kPopulations) != expected)
      throw MachineError(
          "it estimated a test board differently from the CPU; check the card and its driver");
  }
}

}  // namespace nqueens::smc
