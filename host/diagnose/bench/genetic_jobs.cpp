// The bench jobs of the genetic algorithm: scoring a population, and whole generations. On several
// GPUs, each takes a copy of the population.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "cuda/genetic/gpu_populations.hpp"
#include "cuda/runtime/devices.hpp"
#include "host/board/conflicts.hpp"
#include "host/diagnose/bench/job.hpp"
#include "host/genetic/evolve/cpu_populations.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/genetic/evolve/split_populations.hpp"
#include "host/system/memory.hpp"
#include "host/system/resources.hpp"

namespace nqueens::benchmarking {
namespace {

using genetic::Index;
using genetic::Member;
using genetic::PopulationStats;

constexpr std::uint64_t kSeed = 42;
constexpr Steps kMaxScorings = 1 << 14;

struct PopulationSpec {
  genetic::Layout layout;
  FitnessMethod fitness;
  std::stop_token stop;
};

std::unique_ptr<genetic::Populations> populations_on(const PopulationSpec& spec,
                                                     const BenchTarget& target) {
  const std::vector<int>& devices = target.resources.devices;
  std::vector rules(target.copies(), genetic::make_rules({}, kSeed, 0));
  if (devices.empty()) {
    return genetic::make_cpu_populations(spec.layout, std::move(rules), spec.fitness,
                                         threads_of(target.resources));
  }
  return genetic::split_populations(spec.layout, rules, devices.size(),
                                    [&](std::size_t part, const std::vector<genetic::Rules>& own) {
                                      return cuda::make_gpu_populations(devices[part], spec.layout,
                                                                        own, spec.fitness);
                                    });
}

class GeneticRunner : public JobRunner {
 public:
  GeneticRunner(const PopulationSpec& spec, const BenchTarget& target)
      : populations_(populations_on(spec, target)), stop_(spec.stop) {}

  /// The answer includes the exact sum of all fitnesses, as a checksum of every board's score.
  [[nodiscard]] RunOutcome outcome() override {
    if (stop_.stop_requested()) return {};
    const std::vector<PopulationStats> copies = populations_->statistics();
    std::set<std::string> answers;
    for (Index copy = 0; copy < copies.size(); ++copy) {
      const PopulationStats& stats = copies[copy];
      const Member best{copy, stats.best_index};
      require_conflicts(populations_->read({&best, 1}), stats.best);
      answers.insert(fmt::format("conflicts from {} to {} and a fitness sum of {:x}:{:x}",
                                 stats.best, stats.worst, stats.fitness_high, stats.fitness_low));
    }
    return {fmt::to_string(fmt::join(answers, ", or ")),
            static_cast<double>(steps_ * copies.size())};
  }

  void run(Steps steps) final {
    steps_ = steps;
    if (!stop_.stop_requested()) run_steps(steps, *populations_, stop_);
  }

 protected:
  /// Returns once the devices have finished.
  void populate() {
    if (!stop_.stop_requested()) populations_->populate(0, stop_);
    if (!stop_.stop_requested()) static_cast<void>(populations_->statistics());
  }

  /// Stores an impossible score, so that a run that fails to rescore gives a wrong answer.
  void corrupt_one_score(const BenchTarget& target) {
    for (Index copy = 0; copy < target.copies(); ++copy) {
      const std::array first{Member{copy, 0}};
      const std::array<genetic::Conflicts, 1> impossible{genetic::Conflicts{1} << 50};
      if (!stop_.stop_requested())
        populations_->write(first, populations_->read(first), impossible);
    }
  }

 private:
  virtual void run_steps(Steps steps, genetic::Populations& populations,
                         const std::stop_token& stop) = 0;

  std::unique_ptr<genetic::Populations> populations_;
  std::stop_token stop_;
  Steps steps_ = 0;
};

class FitnessRunner final : public GeneticRunner {
 public:
  FitnessRunner(const PopulationSpec& spec, const BenchTarget& target)
      : GeneticRunner(spec, target), target_(target) {}

  void prepare() override {
    if (!std::exchange(is_populated_, true)) populate();
    corrupt_one_score(target_);
  }

 private:
  void run_steps(Steps steps, genetic::Populations& populations,
                 const std::stop_token& stop) override {
    populations.rescore(steps, stop);
  }

  BenchTarget target_;
  bool is_populated_ = false;
};

class GenerationRunner final : public GeneticRunner {
 public:
  using GeneticRunner::GeneticRunner;

  void prepare() override { populate(); }

 private:
  void run_steps(Steps steps, genetic::Populations& populations,
                 const std::stop_token& stop) override {
    for (Index generation = 1; generation <= steps; ++generation) {
      populations.breed(generation, stop);
      if (stop.stop_requested()) return;
      populations.survive(generation, stop);
      static_cast<void>(populations.statistics());
    }
  }
};

template <class Runner>
class GeneticJob final : public Job {
 public:
  GeneticJob(PopulationSpec spec, Steps initial_steps, Steps max_steps)
      : spec_(std::move(spec)), initial_steps_(initial_steps), max_steps_(max_steps) {}

  [[nodiscard]] Extent extent() const override {
    return {initial_steps_, max_steps_, static_cast<double>(spec_.layout.population)};
  }

  [[nodiscard]] bool fits(const BenchTarget& target) const override {
    const genetic::Layout& layout = spec_.layout;
    const double size = layout.population;
    if (!target.has_gpus()) {
      return genetic::cpu_bytes_needed(layout, size, size, 1, threads_of(target.resources)) <=
             available_memory() / 2;
    }
    return std::ranges::all_of(target.resources.devices, [&](int device) {
      return cuda::gpu_bytes_needed(layout, size, size, 1) <= 0.9 * cuda::free_gpu_bytes(device);
    });
  }

  [[nodiscard]] std::unique_ptr<JobRunner> make_runner(const BenchTarget& target) const override {
    return std::make_unique<Runner>(spec_, target);
  }

  /// The key is constant: the number of generations is fixed, and rescoring changes nothing.
  [[nodiscard]] Steps answer_key(Steps /*steps*/) const override { return initial_steps_; }

  /// Repeats the run with the other fitness method.
  [[nodiscard]] std::string expected(Steps /*steps*/, const BenchTarget& target) const override {
    PopulationSpec other = spec_;
    const bool by_pairs =
        other.fitness == FitnessMethod::automatic
            ? !target.has_gpus() && other.layout.genes <= genetic::kLargestBoardForPairs
            : other.fitness == FitnessMethod::pairs;
    other.fitness = by_pairs ? FitnessMethod::tally : FitnessMethod::pairs;
    Runner runner(other, target);
    runner.prepare();
    runner.run(initial_steps_);
    return runner.outcome().answer;
  }

 private:
  PopulationSpec spec_;
  Steps initial_steps_;
  Steps max_steps_;
};

}  // namespace

std::unique_ptr<Job> fitness_job(FitnessMethod method, int n, std::uint64_t population,
                                 std::stop_token stop) {
  return std::make_unique<GeneticJob<FitnessRunner>>(
      PopulationSpec{genetic::make_layout(n, {.population = population}), method, std::move(stop)},
      1, kMaxScorings);
}

std::unique_ptr<Job> generation_job(int n, std::uint64_t population, Steps generations,
                                    std::stop_token stop) {
  return std::make_unique<GeneticJob<GenerationRunner>>(
      PopulationSpec{genetic::make_layout(n, {.population = population}), FitnessMethod::automatic,
                     std::move(stop)},
      generations, generations);
}

}  // namespace nqueens::benchmarking
