// Benchmarks the genetic algorithm on the CPU. Times are also scaled to a standard machine, on
// which the textbook program counts N=16 in 3.3 s. That program is timed in the same run.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "bench/medians.hpp"
#include "bench/textbook.hpp"
#include "nqueens/nqueens.hpp"

namespace bench {
namespace {

/// Every throughput job makes this many children at N=32, so their times compare directly.
constexpr std::uint64_t kChildren = 30'000'000;

nqueens::EvolveResult evolve_on(int threads, int n, const nqueens::Scale& scale, bool keep_going) {
  return nqueens::evolve(
      n, {.scale = scale, .keep_going = keep_going, .resources = {nqueens::Backend::cpu, threads}});
}

void add_throughput(const std::string& name, std::uint64_t population, int threads) {
  // The random start counts as a generation.
  add_job(name, [=] {
    evolve_on(threads, 32, {.population = population, .generations = (kChildren / population) - 1},
              true);
  });
}

void add_solution(const std::string& name, int n, std::uint64_t local_search) {
  add_job(name, [=] {
    const auto result =
        evolve_on(1, n, {.generations = 1'000'000, .local_search = local_search}, false);
    if (result.outcome != nqueens::EvolveOutcome::solved)
      throw std::runtime_error(name + " was not solved");
  });
}

nqueens::RunStatistics sweep_standard_grid() {
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("nqueens-bench-{}", getpid());
  const auto result = nqueens::sweep(
      8, {.directory = folder, .replicates = 1, .resources = {nqueens::Backend::cpu, 1}});
  std::filesystem::remove_all(folder);
  return result.overall;
}

void run(const std::vector<std::string>& /*arguments*/) {
  add_job("textbook", [] { benchmark::DoNotOptimize(textbook_count(kStandardBoard)); });
  add_throughput("population_1e4", 10'000, 1);
  add_throughput("population_1e6", 1'000'000, 1);
  add_throughput("population_1e7", 10'000'000, 1);
  add_throughput("population_1e7_two_threads", 10'000'000, 2);
  add_job("standard_grid", sweep_standard_grid);
  add_solution("n_1e3", 1000, 0);
  add_solution("n_1e5_trials_1e5", 100'000, 100'000);
  add_solution("n_1e5_trials_1e6", 100'000, 1'000'000);
  const Medians medians = run_jobs();

  fmt::print("\nOne thread, scaled to the standard machine\n");
  print_ratio(medians, "Million children a second, population 10,000", "textbook", "population_1e4",
              kChildren / 1e6 / kStandardSeconds);
  for (const auto& [what, name] :
       {std::pair{"Seconds for the standard grid, one replicate", "standard_grid"},
        {"Seconds to solve N=1,000", "n_1e3"},
        {"Seconds to solve N=100,000, 1e5 trials a child", "n_1e5_trials_1e5"},
        {"Seconds to solve N=100,000, 1e6 trials a child", "n_1e5_trials_1e6"}}) {
    print_ratio(medians, what, name, "textbook", kStandardSeconds);
  }
  fmt::print("\n");
  print_ratio(medians, "Time a child, population 1e6 over 1e4", "population_1e6", "population_1e4");
  print_ratio(medians, "Time a child, population 1e7 over 1e4", "population_1e7", "population_1e4");
  print_ratio(medians, "Two threads over one, population 1e7", "population_1e7",
              "population_1e7_two_threads");
  const nqueens::RunStatistics grid = sweep_standard_grid();
  fmt::print("The standard grid: {} of {} solved. Peak memory: {} MB\n", grid.solved, grid.runs,
             peak_megabytes());
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_program(argc, argv, bench::run); }
