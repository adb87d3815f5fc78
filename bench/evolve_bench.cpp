// Benchmarks the genetic algorithm on the CPU. Times are also scaled to a standard machine, on
// which the textbook program counts N=16 in 3.3 s. That program is timed in the same run.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "bench/medians.hpp"
#include "bench/textbook.hpp"
#include "host_device/genetic/operators.hpp"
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

/// The pairs of jobs that compare two threads with one, by population.
constexpr std::array<std::uint64_t, 5> kThreadedPopulations{100, 1000, 3000, 10'000, 100'000};

/// Restarts every 30 generations, so that the parents still differ, as they do in a real run.
void add_short_runs(const std::string& name, std::uint64_t population, int threads) {
  add_job(name, [=] {
    constexpr std::uint64_t kGenerations = 30;
    for (std::uint64_t seed = 0; seed < kChildren / 5 / kGenerations / population; ++seed) {
      benchmark::DoNotOptimize(
          nqueens::evolve(32, {.scale = {.population = population, .generations = kGenerations},
                               .seed = seed,
                               .keep_going = true,
                               .resources = {nqueens::Backend::cpu, threads}}));
    }
  });
}

/// Each of these jobs makes `kGenes` genes, in runs of 30 generations.
constexpr std::array kGeneSizes{33, 65, 257, 1000, 100'000};
constexpr double kGenes = 1e8;

void add_gene_costs(const std::string& name, const nqueens::Operators& operators) {
  for (const int n : kGeneSizes) {
    add_job(fmt::format("{}_{}", name, n), [=] {
      const std::uint64_t population = std::max(10, 200'000 / n);
      const auto generations =
          static_cast<std::uint64_t>(std::llround(kGenes / n / static_cast<double>(population)));
      for (std::uint64_t done = 0; done < generations; done += 31) {
        benchmark::DoNotOptimize(nqueens::evolve(
            n, {.scale = {.population = population,
                          .generations = std::min<std::uint64_t>(30, generations - done - 1)},
                .operators = operators,
                .seed = done,
                .keep_going = true,
                .resources = {nqueens::Backend::cpu, 1}}));
      }
    });
  }
}

/// Adds jobs for each operator of one kind but the default, and its name to `names`.
template <class Kind>
void add_operators(Kind nqueens::Operators::* setting, std::vector<std::string>& names) {
  for (const Kind id : nqueens::genetic::all_operators<Kind>()) {
    nqueens::Operators operators;
    if (std::exchange(operators.*setting, id) != id)
      add_gene_costs(names.emplace_back(to_string(id)), operators);
  }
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
  std::vector<std::string> operators{"default"};
  add_gene_costs("default", {});
  add_operators(&nqueens::Operators::selection, operators);
  add_operators(&nqueens::Operators::crossover, operators);
  add_operators(&nqueens::Operators::mutation, operators);
  for (const std::uint64_t population : kThreadedPopulations) {
    for (const int threads : {1, 2})
      add_short_runs(fmt::format("threads_{}_of_{}", threads, population), population, threads);
  }
  add_job("standard_grid", sweep_standard_grid);
  add_solution("n_1e3", 1000, 0);
  add_solution("n_1e5_trials_1e5", 100'000, 100'000);
  add_solution("n_1e5_trials_1e6", 100'000, 1'000'000);
  const Medians medians = run_jobs();

  fmt::print("\nOne thread, scaled to the standard machine\n");
  for (const char* name : {"population_1e4", "population_1e6", "population_1e7"}) {
    print_ratio(medians, fmt::format("Million children a second, {}", name), "textbook", name,
                kChildren / 1e6 / kStandardSeconds);
  }
  for (const auto& [what, name] :
       {std::pair{"Seconds for the standard grid, one replicate", "standard_grid"},
        {"Seconds to solve N=1,000", "n_1e3"},
        {"Seconds to solve N=100,000, 1e5 trials a child", "n_1e5_trials_1e5"},
        {"Seconds to solve N=100,000, 1e6 trials a child", "n_1e5_trials_1e6"}}) {
    print_ratio(medians, what, name, "textbook", kStandardSeconds);
  }
  fmt::print("\n");
  for (const std::string& name : operators) {
    for (const int n : kGeneSizes) {
      print_ratio(medians, fmt::format("Nanoseconds a gene, {}, N={}", name, n),
                  fmt::format("{}_{}", name, n), "textbook", 1e9 * kStandardSeconds / kGenes);
    }
  }
  for (const std::uint64_t population : kThreadedPopulations) {
    print_ratio(medians, fmt::format("Two threads over one, population {}", population),
                fmt::format("threads_1_of_{}", population),
                fmt::format("threads_2_of_{}", population));
  }
  print_ratio(medians, "Two threads over one, population 1e7", "population_1e7",
              "population_1e7_two_threads");
  const nqueens::RunStatistics grid = sweep_standard_grid();
  fmt::print("The standard grid: {} of {} solved. Peak memory: {} MB\n", grid.solved, grid.runs,
             peak_megabytes());
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_program(argc, argv, bench::run); }
