#include "host/bench/works.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace nqueens::benchmarking {
namespace {

constexpr int kGenerationBoard = 32;
constexpr std::uint64_t kChildrenInARun = 300'000;
constexpr Steps kMostGenerations = 100;

/// A population to score has this many genes, whatever N is.
constexpr std::uint64_t kGenesToScore = 1 << 22;

/// Counts beyond this are sampled. Each step up takes about `growth` times as long, so a sample
/// takes a core some tenths of a second.
constexpr int kLargestWhole = 16;

auto counting(Engine engine, double growth = 1) {
  return [=](std::uint64_t size, Scope scope, std::stop_token stop) {
    const int n = static_cast<int>(size);
    const double share =
        n <= kLargestWhole ? 1
                           : (scope == Scope::full ? 5 : 1.5) / std::pow(growth, n - kLargestWhole);
    return count_job(engine, n, share, std::move(stop));
  };
}

auto scoring(FitnessMethod method) {
  return [=](std::uint64_t n, Scope scope, std::stop_token stop) {
    const std::uint64_t population = scope == Scope::token ? 100 : kGenesToScore / n;
    return fitness_job(method, static_cast<int>(n), population, std::move(stop));
  };
}

std::unique_ptr<Job> evolving(std::uint64_t population, Scope scope, std::stop_token stop) {
  const Steps most = scope == Scope::token ? 2 : kMostGenerations;
  const Steps generations = std::clamp<Steps>(kChildrenInARun / population, 1, most);
  return generation_job(kGenerationBoard, population, generations, std::move(stop));
}

}  // namespace

std::span<const Work> all_works() {
  using Sizes = std::vector<std::uint64_t>;
  static const Sizes kSomeBoards{10, 12, 14, 16, 18, 20};
  static const Sizes kBoards{10, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22};
  static const Sizes kSomeGenomes{16, 128, 1024};
  static const Sizes kGenomes{8, 16, 32, 64, 128, 256, 1024, 4096};
  static const Sizes kPopulations{100,       1'000,      10'000,      100'000,
                                  1'000'000, 10'000'000, 100'000'000, 1'000'000'000};
  static const std::vector<Work> kWorks{
      {"count-backtrack", "Counting by backtrack", Kind::count, true, 0.3, 20, kSomeBoards, kBoards,
       counting(Engine::backtrack, 7.5)},
      {"count-join", "Counting by join", Kind::count, true, 0.5, 20, kSomeBoards, kBoards,
       counting(Engine::join, 5.5)},
      {"count-constraint", "Counting by constraint", Kind::count, false, 0.55, 0, Sizes{10, 12},
       Sizes{10, 12, 13}, counting(Engine::constraint)},
      {"count-reference", "Counting by reference", Kind::count, false, 0.55, 0, Sizes{10},
       Sizes{10, 12}, counting(Engine::reference)},
      {"fitness-pairs", "Fitness from all pairs", Kind::fitness, true, 0.62, 1024, kSomeGenomes,
       kGenomes, scoring(FitnessMethod::pairs)},
      {"fitness-tally", "Fitness from a tally of diagonals", Kind::fitness, true, 0.66, 1024,
       kSomeGenomes, kGenomes, scoring(FitnessMethod::tally)},
      {"generations", "Whole generations at N=32", Kind::generations, true, 0.75, 1'000'000,
       kPopulations, kPopulations, evolving}};
  return kWorks;
}

}  // namespace nqueens::benchmarking
