// The bench job that runs the estimator's populations. A job is one population.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>
#include <vector>

#include "cuda/smc/gpu_populations.hpp"
#include "host/board/rules.hpp"
#include "host/diagnose/bench/job.hpp"
#include "host/smc/plan.hpp"
#include "host/smc/simd_population.hpp"
#include "host/support/thread_pool.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr std::uint64_t kEstimateSeed = 42;
/// A core could not repeat all that a GPU does, so the answer is the weights of the first few.
constexpr Steps kCheckedPopulations = 4;
constexpr Steps kMaxPopulations = 1 << 22;

std::string weights_text(const std::vector<smc::Weight>& weights) {
  std::string text = "weights of";
  for (const auto& [mantissa, exponent] : weights)
    text += fmt::format(" {}p{}", mantissa, exponent);
  return text;
}

class EstimateRunner final : public JobRunner {
 public:
  EstimateRunner(const smc::Guide& guide, const BenchTarget& target, std::stop_token stop)
      : guide_(guide),
        devices_(target.resources.devices),
        threads_(target.workers()),
        stop_(std::move(stop)) {}

  void prepare() override { first_.assign(kCheckedPopulations, {}); }

  void run(Steps steps) override {
    steps_ = steps;
    std::atomic<Steps> next = 0;
    const auto keep = [&](Steps number, const smc::Weight& weight) {
      if (number < first_.size()) first_[number] = weight;
    };
    threads_.run(threads_.size(), [&](std::size_t worker, std::size_t /*thread*/) {
      if (devices_.empty()) {
        smc::CpuPopulations cpu(guide_);
        for (Steps number = next++; number < steps && !stop_.stop_requested(); number = next++)
          keep(number, cpu.run(kEstimateSeed, number));
        return;
      }
      Steps number = steps * worker / devices_.size();
      const Steps count = (steps * (worker + 1) / devices_.size()) - number;
      const auto gpu = cuda::make_smc_populations(devices_[worker], guide_);
      for (const smc::Weight& weight : gpu->run(kEstimateSeed, number, count))
        keep(number++, weight);
    });
  }

  [[nodiscard]] RunOutcome outcome() override {
    return {weights_text(first_), static_cast<double>(steps_)};
  }

 private:
  smc::Guide guide_;
  std::vector<int> devices_;
  ThreadPool threads_;
  std::stop_token stop_;
  Steps steps_ = 0;
  std::vector<smc::Weight> first_;
};

class EstimateJob final : public Job {
 public:
  EstimateJob(int n, std::stop_token stop)
      : plan_(checked(Board::square(n)), stop), stop_(std::move(stop)) {}

  [[nodiscard]] Extent extent() const override { return {kCheckedPopulations, kMaxPopulations, 1}; }

  /// A card's populations run side by side, so a few take as long as enough to fill it.
  [[nodiscard]] Steps steps_for(Steps steps, const BenchTarget& target) const override {
    Steps fair = kCheckedPopulations * target.workers();
    if (!target.is_emulated()) {
      for (const int device : target.resources.devices)
        fair += 2 * cuda::make_smc_populations(device, plan_.guide())->at_once();
    }
    return std::max(steps, fair);
  }

  [[nodiscard]] std::unique_ptr<JobRunner> make_runner(const BenchTarget& target) const override {
    return std::make_unique<EstimateRunner>(plan_.guide(), target, stop_);
  }

  [[nodiscard]] Steps answer_key(Steps /*steps*/) const override { return 0; }

  [[nodiscard]] std::string expected(Steps /*steps*/, const BenchTarget& /*on*/) const override {
    std::vector<smc::Weight> weights;
    for (Steps number = 0; number < kCheckedPopulations && !stop_.stop_requested(); ++number)
      weights.push_back(smc::CpuPopulations(plan_.guide()).run(kEstimateSeed, number));
    return weights_text(weights);
  }

 private:
  smc::Plan plan_;
  std::stop_token stop_;
};

}  // namespace

std::unique_ptr<Job> estimate_job(int n, std::stop_token stop) {
  return std::make_unique<EstimateJob>(n, std::move(stop));
}

}  // namespace nqueens::benchmarking
