#include "host/diagnose/bench/workloads.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/engines/table.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr int kGenerationBoard = 32;
constexpr std::uint64_t kChildrenInARun = 300'000;
constexpr Steps kMaxTimedGenerations = 100;

/// A population to score has this many genes, whatever N is.
constexpr std::uint64_t kGenesToScore = 1 << 22;

Work counting(const EngineInfo& info) {
  const auto make_job = [&info](std::uint64_t size, Scope scope, std::stop_token stop) {
    const int n = static_cast<int>(size);
    const int beyond_whole = n - info.bench.largest_whole;
    const double share = beyond_whole <= 0 ? 1
                                           : (scope == Scope::full ? 5 : 1.5) /
                                                 std::pow(info.bench.growth, beyond_whole);
    return count_job(info.engine, n, share, std::move(stop));
  };
  return {.name = "count-" + std::string(info.name),
          .title = "Counting by " + std::string(info.name),
          .kind = Kind::count,
          .runs_on_gpus = info.runs_on_gpus(),
          .due = info.bench.due,
          .twin_size = info.bench.twin_size,
          .quick_sizes = info.bench.quick_sizes,
          .sizes = info.bench.sizes,
          .make_job = make_job};
}

auto scoring(FitnessMethod method) {
  return [=](std::uint64_t n, Scope scope, std::stop_token stop) {
    const std::uint64_t population = scope == Scope::token ? 100 : kGenesToScore / n;
    return fitness_job(method, static_cast<int>(n), population, std::move(stop));
  };
}

std::unique_ptr<Job> evolving(std::uint64_t population, Scope scope, std::stop_token stop) {
  const Steps most = scope == Scope::token ? 2 : kMaxTimedGenerations;
  const Steps generations = std::clamp<Steps>(kChildrenInARun / population, 1, most);
  return generation_job(kGenerationBoard, population, generations, std::move(stop));
}

std::vector<Work> list_works() {
  using Sizes = std::vector<std::uint64_t>;
  const Sizes some_genomes{16, 128, 1024};
  const Sizes genomes{8, 16, 32, 64, 128, 256, 1024, 4096};
  const Sizes populations{100,       1'000,      10'000,      100'000,
                          1'000'000, 10'000'000, 100'000'000, 1'000'000'000};
  std::vector<Work> works;
  for (const EngineInfo& info : all_engines()) works.push_back(counting(info));
  works.push_back({"fitness-pairs", "Fitness from all pairs", Kind::fitness, true, 0.62, 1024,
                   some_genomes, genomes, scoring(FitnessMethod::pairs)});
  works.push_back({"fitness-tally", "Fitness from a tally of diagonals", Kind::fitness, true, 0.66,
                   1024, some_genomes, genomes, scoring(FitnessMethod::tally)});
  works.push_back({"generations", "Whole generations at N=32", Kind::generations, true, 0.75,
                   1'000'000, populations, populations, evolving});
  return works;
}

}  // namespace

std::span<const Work> all_works() {
  static const std::vector<Work> kWorks = list_works();
  return kWorks;
}

}  // namespace nqueens::benchmarking
