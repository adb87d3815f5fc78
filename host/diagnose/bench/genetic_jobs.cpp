// Scoring a population, and whole generations. Several GPUs each take a copy of the population.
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

using detail::Index;
using detail::Member;
using detail::PopulationStats;

constexpr std::uint64_t kSeed = 42;
constexpr Steps kMaxScorings = 1 << 14;

struct Population {
  detail::Layout layout;
  FitnessMethod fitness;
  std::stop_token stop;
};

std::unique_ptr<detail::Populations> make_demes(const Population& population,
                                                const BenchTarget& site) {
  const std::vector<int>& devices = site.resources.devices;
  std::vector rules(site.copies(), genetic::make_rules({}, kSeed, 0));
  if (devices.empty()) {
    return genetic::make_cpu_demes(population.layout, std::move(rules), population.fitness,
                                   threads_of(site.resources));
  }
  return genetic::split_populations(population.layout, rules, devices.size(),
                                    [&](std::size_t part, const std::vector<detail::Rules>& own) {
                                      return cuda::make_gpu_demes(devices[part], population.layout,
                                                                  own, population.fitness);
                                    });
}

class GeneticTrial : public Trial {
 public:
  GeneticTrial(const Population& population, const BenchTarget& site)
      : demes_(make_demes(population, site)),
        should_stop_([stop = population.stop] { return stop.stop_requested(); }) {}

  /// The sum of all fitnesses is exact, so it stands for every board's score.
  [[nodiscard]] Outcome outcome() override {
    if (should_stop_()) return {};
    const std::vector<PopulationStats> copies = demes_->census();
    std::set<std::string> answers;
    for (Index copy = 0; copy < copies.size(); ++copy) {
      const PopulationStats& census = copies[copy];
      const Member best{copy, census.best_place};
      require_conflicts(demes_->read({&best, 1}), census.best);
      answers.insert(fmt::format("conflicts from {} to {} and a fitness sum of {:x}:{:x}",
                                 census.best, census.worst, census.fitness_high,
                                 census.fitness_low));
    }
    return {fmt::to_string(fmt::join(answers, ", or ")),
            static_cast<double>(steps_ * copies.size())};
  }

  void run(Steps steps) final {
    steps_ = steps;
    if (!should_stop_()) take(steps, *demes_, should_stop_);
  }

 protected:
  /// Returns once the devices have finished.
  void populate() {
    if (!should_stop_()) demes_->populate(should_stop_);
    if (!should_stop_()) static_cast<void>(demes_->census());
  }

  /// A score that is left as it was then shows in the answer.
  void spoil_a_score(const BenchTarget& site) {
    for (Index copy = 0; copy < site.copies(); ++copy) {
      const std::array first{Member{copy, 0}};
      const std::array<detail::Conflicts, 1> impossible{detail::Conflicts{1} << 50};
      if (!should_stop_()) demes_->write(first, demes_->read(first), impossible);
    }
  }

 private:
  virtual void take(Steps steps, detail::Populations& demes,
                    const detail::ShouldStop& should_stop) = 0;

  std::unique_ptr<detail::Populations> demes_;
  detail::ShouldStop should_stop_;
  Steps steps_ = 0;
};

class FitnessTrial final : public GeneticTrial {
 public:
  FitnessTrial(const Population& population, const BenchTarget& site)
      : GeneticTrial(population, site), site_(site) {}

  void prepare() override {
    if (!std::exchange(is_populated_, true)) populate();
    spoil_a_score(site_);
  }

 private:
  void take(Steps steps, detail::Populations& demes,
            const detail::ShouldStop& should_stop) override {
    demes.score_again(steps, should_stop);
  }

  BenchTarget site_;
  bool is_populated_ = false;
};

class GenerationTrial final : public GeneticTrial {
 public:
  using GeneticTrial::GeneticTrial;

  void prepare() override { populate(); }

 private:
  void take(Steps steps, detail::Populations& demes,
            const detail::ShouldStop& should_stop) override {
    for (Index generation = 1; generation <= steps; ++generation) {
      demes.breed(generation, should_stop);
      if (should_stop()) return;
      demes.survive(generation);
      static_cast<void>(demes.census());
    }
  }
};

template <class OwnTrial>
class GeneticJob final : public Job {
 public:
  GeneticJob(Population population, Steps first, Steps most)
      : population_(std::move(population)), first_(first), most_(most) {}

  [[nodiscard]] Extent extent() const override {
    return {first_, most_, static_cast<double>(population_.layout.population)};
  }

  [[nodiscard]] bool fits(const BenchTarget& site) const override {
    const detail::Layout& layout = population_.layout;
    const double size = layout.population;
    if (!site.has_gpus()) {
      return genetic::cpu_bytes_needed(layout, size, size, 1, threads_of(site.resources)) <=
             available_memory() / 2;
    }
    return std::ranges::all_of(site.resources.devices, [&](int device) {
      return cuda::gpu_bytes_needed(layout, size, size, 1) <= 0.9 * cuda::free_gpu_bytes(device);
    });
  }

  [[nodiscard]] std::unique_ptr<Trial> set_up(const BenchTarget& site) const override {
    return std::make_unique<OwnTrial>(population_, site);
  }

  /// Only scorings vary in number, and each gives the same scores.
  [[nodiscard]] Steps answer_key(Steps /*steps*/) const override { return first_; }

  /// The same again, with the other fitness method.
  [[nodiscard]] std::string expected(Steps /*steps*/, const BenchTarget& site) const override {
    Population other = population_;
    const bool by_pairs =
        other.fitness == FitnessMethod::automatic
            ? !site.has_gpus() && other.layout.genes <= genetic::kLargestBoardForPairs
            : other.fitness == FitnessMethod::pairs;
    other.fitness = by_pairs ? FitnessMethod::tally : FitnessMethod::pairs;
    OwnTrial trial(other, site);
    trial.prepare();
    trial.run(first_);
    return trial.outcome().answer;
  }

 private:
  Population population_;
  Steps first_;
  Steps most_;
};

}  // namespace

std::unique_ptr<Job> fitness_job(FitnessMethod method, int n, std::uint64_t population,
                                 std::stop_token stop) {
  return std::make_unique<GeneticJob<FitnessTrial>>(
      Population{genetic::make_layout(n, {.population = population}), method, std::move(stop)}, 1,
      kMaxScorings);
}

std::unique_ptr<Job> generation_job(int n, std::uint64_t population, Steps generations,
                                    std::stop_token stop) {
  return std::make_unique<GeneticJob<GenerationTrial>>(
      Population{genetic::make_layout(n, {.population = population}), FitnessMethod::automatic,
                 std::move(stop)},
      generations, generations);
}

}  // namespace nqueens::benchmarking
