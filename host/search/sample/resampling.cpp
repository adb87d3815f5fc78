// Nearly uniform solutions, from the estimator's populations. Each population offers one of its
// solutions, and populations are then drawn without replacement, both in proportion to weight.
// Taking the highest of log(weight) + Gumbel noise does either in one pass.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "host/search/sample/samplers.hpp"
#include "host/smc/moments.hpp"
#include "host/smc/plan.hpp"
#include "host/smc/simd_population.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/thread_pool.hpp"

namespace nqueens::sampling {
namespace {

/// The populations must be worth this many solutions for each one drawn, and this many more.
constexpr double kWorthPerSolution = 4;
constexpr double kExtraWorth = 30;
constexpr double kSecondsToFindOne = 10;
constexpr std::uint64_t kMaxRound = 1 << 14;
constexpr std::uint32_t kNoisePurpose = 3;

struct Offer {
  smc::Weight weight{};
  double key = 0;
  std::vector<std::uint16_t> path{};
};

Offer offer_of(const SampleJob& job, smc::CpuPopulations& populations, std::size_t steps,
               std::uint64_t number) {
  auto random = job.random(kNoisePurpose, number);
  const auto noisy = [&](const smc::Weight& weight) {
    return log_of(weight) - std::log(-std::log(random.fraction()));
  };
  Offer offer{.key = -std::numeric_limits<double>::infinity()};
  // The highest of its solutions' keys is distributed as a key for the whole population.
  offer.weight =
      populations.run(job.seed, number, [&](const smc::Weight& weight, const std::uint16_t* path) {
        const double key = noisy(weight);
        if (key <= offer.key) return;
        offer.key = key;
        offer.path.assign(path, path + steps);
      });
  return offer;
}

/// The offers with the highest keys so far.
struct Draw {
  std::uint64_t count = 0;
  std::multimap<double, std::vector<std::uint16_t>, std::greater<>> paths{};
  smc::Moments moments{};

  void add(Offer offer) {
    moments.add(offer.weight);
    if (offer.weight.mantissa > 0) paths.emplace(offer.key, std::move(offer.path));
    if (paths.size() > count) paths.erase(std::prev(paths.end()));
  }

  [[nodiscard]] SampleResult result(const smc::Plan& plan, bool was_stopped) const {
    SampleResult drawn{
        was_stopped ? SampleOutcome::stopped : SampleOutcome::sampled, {}, plan.is_exact()};
    if (!drawn.exact) drawn.effective_size = moments.effective_size();
    std::vector<int> columns;
    for (const auto& [key, path] : paths) {
      plan.read_path(path.data(), columns);
      drawn.columns.insert(drawn.columns.end(), columns.begin(), columns.end());
    }
    return drawn;
  }
};

}  // namespace

SampleResult sample_by_resampling(const SampleJob& job) {
  const smc::Plan plan(*job.board, job.control.stop);
  if (plan.is_impossible()) return {SampleOutcome::impossible, {}, true};
  smc::Guide guide = plan.guide();
  guide.roots = 1;
  std::vector<smc::CpuPopulations> populations(job.threads, smc::CpuPopulations(guide));
  ThreadPool pool(job.threads);
  const double wanted = plan.is_exact()
                            ? static_cast<double>(job.count)
                            : (kWorthPerSolution * static_cast<double>(job.count)) + kExtraWorth;
  ProgressReporter progress(job.control, job.count);
  const Stopwatch watch;
  Draw draw{job.count};
  const smc::Moments& moments = draw.moments;
  // Rounds grow by a rule that does not depend on the threads, and so nor does the sample.
  while (moments.effective_size() < wanted * (1 - 1e-9) && !job.control.stop.stop_requested()) {
    if (draw.paths.empty() && plan.is_exact() && moments.populations > 0)
      return {SampleOutcome::impossible, {}, true};
    if (draw.paths.empty() && watch.seconds() > kSecondsToFindOne)
      return {SampleOutcome::none_found};
    std::vector<Offer> offers(
        std::clamp<std::uint64_t>(moments.populations / 4, plan.is_exact() ? 1 : 64, kMaxRound));
    const double done = moments.effective_size() / wanted * static_cast<double>(job.count);
    pool.run(offers.size(), [&](std::size_t i, std::size_t thread) {
      if (job.control.stop.stop_requested()) return;
      offers[i] = offer_of(job, populations[thread], guide.steps, moments.populations + i);
      if (thread == 0) progress.tick(static_cast<std::uint64_t>(done));
    });
    for (Offer& offer : offers) draw.add(std::move(offer));
  }
  return draw.result(plan, job.control.stop.stop_requested());
}

}  // namespace nqueens::sampling
