#include "host/diagnose/bench/workloads.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "host/board/rules.hpp"
#include "host/engines/table.hpp"
#include "host/io/values.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr int kGenerationBoardSize = 32;
constexpr std::uint64_t kChildrenPerRun = 300'000;
constexpr Steps kMaxTimedGenerations = 100;

/// The total number of genes in a population that is scored, whatever N is.
constexpr std::uint64_t kGenesToScore = 1 << 22;

/// A sample costs about 5 times the largest whole count, or 1.5 times in a quick bench.
auto count_job_factory(Engine engine, RuleSet rules, int largest_whole, double growth,
                       int minimal_size) {
  return [=](std::uint64_t size, JobScale scale, std::stop_token stop) {
    const int n = scale == JobScale::minimal ? minimal_size : static_cast<int>(size);
    const double share = (scale == JobScale::full ? 5 : 1.5) / std::pow(growth, n - largest_whole);
    return count_job(engine, {n, n, n, {}, {}, rules},
                     n <= largest_whole ? 1 : std::min(1.0, share), std::move(stop));
  };
}

Workload engine_workload(const EngineInfo& info) {
  const BenchInfo& bench = info.bench;
  return {"count-" + std::string(info.name),
          "Counting by " + std::string(info.name),
          WorkloadKind::count,
          info.runs_on_gpus() ? Reach::gpus : Reach::threads,
          "solutions",
          {.most = static_cast<std::uint64_t>(bench.largest)},
          bench.quick_sizes,
          bench.sizes,
          count_job_factory(info.engine, RuleSet::queen, bench.largest_whole, bench.growth, 10),
          bench.time_share,
          static_cast<std::uint64_t>(bench.largest_with_quick_units) + 1};
}

/// The first of `sizes` is counted whole, and the third is for GPUs. Each step in N multiplies the
/// time by `growth`.
Workload rules_workload(RuleSet rules, const Sizes& sizes, double growth, SizeRule size_rule) {
  const std::string name(to_string(rules));
  size_rule.most = piece_of(rules).max_side;
  return {"count-" + name,
          fmt::format("Counting under {} rules", name),
          WorkloadKind::other_rules,
          Reach::gpus,
          "solutions",
          size_rule,
          {sizes[1]},
          sizes,
          count_job_factory(Engine::backtrack, rules, static_cast<int>(sizes[0]), growth,
                            static_cast<int>(size_rule.least)),
          1.5,
          sizes[1]};
}

auto by_size(std::unique_ptr<Job> (*make)(int size, std::stop_token stop)) {
  return [=](std::uint64_t size, JobScale /*scale*/, std::stop_token stop) {
    return make(static_cast<int>(size), std::move(stop));
  };
}

Workload fitness_workload(FitnessMethod method, std::string title) {
  const auto make_job = [=](std::uint64_t n, JobScale scale, std::stop_token stop) {
    const std::uint64_t population = scale == JobScale::minimal ? 100 : kGenesToScore / n;
    return fitness_job(method, static_cast<int>(n), population, std::move(stop));
  };
  return {fmt::format("fitness-{}", to_string(method)),
          std::move(title),
          WorkloadKind::fitness,
          Reach::gpus,
          "evaluations",
          {.most = 1 << 16},
          {16, 128, 1024},
          {8, 16, 32, 64, 128, 256, 1024, 4096},
          make_job,
          2};
}

std::unique_ptr<Job> make_generation_job(std::uint64_t population, JobScale scale,
                                         std::stop_token stop) {
  const Steps max_generations = scale == JobScale::minimal ? 2 : kMaxTimedGenerations;
  const Steps steps = std::clamp<Steps>(kChildrenPerRun / population, 1, max_generations);
  return generation_job(kGenerationBoardSize, population, steps, std::move(stop));
}

std::vector<Workload> make_workloads() {
  using enum Reach;
  using enum RuleSet;
  using enum WorkloadKind;
  const Sizes populations{100,       1'000,      10'000,      100'000,
                          1'000'000, 10'000'000, 100'000'000, 1'000'000'000};
  const auto is_odd = [](std::uint64_t n) { return n % 2 == 1; };
  const auto is_prime_to_6 = [](std::uint64_t n) { return n % 2 != 0 && n % 3 != 0; };
  const auto can_turn = [](std::uint64_t n) { return n % 4 < 2; };
  std::vector<Workload> all;
  for (const EngineInfo& info : engines_of_journals()) all.push_back(engine_workload(info));
  // clang-format off
  all.insert(all.end(), {
      rules_workload(toroidal, {19, 23, 29}, 5.5, {.least = 7, .has_work = is_prime_to_6}),
      rules_workload(superqueen, {17, 19, 23}, 8, {.least = 10}),
      rules_workload(semiqueen, {13, 15, 19}, 9, {.least = 6}),
      rules_workload(toroidal_semiqueen, {15, 19, 23}, 7, {.least = 7, .has_work = is_odd}),
      rules_workload(half_turn, {24, 28, 32}, 2.9, {.least = 12}),
      {"count-quarter-turn", "Counting quarter-turn solutions", other_rules, threads, "counts",
       {.most = 64, .has_work = can_turn}, {41}, {37, 41, 45}, by_size(quarter_turn_job)},
      {"count-narrow", "Counting 5 x N by transfer", other_rules, one_thread, "counts",
       {5, kMaxSearchSide}, {100}, {100, 1000}, by_size(narrow_job)},
      {"estimate", "Estimating a count", solutions, gpus, "populations",
       {20, kMaxSearchSide}, {30, 100}, {30, 100, 1000}, by_size(estimate_job), 2},
      {"sample", "Sampling 100 solutions", solutions, threads, "solutions",
       {.most = kMaxSearchSide}, {14}, {14, 18, 50}, by_size(sample_job)},
      {"heatmap", "An exact heat map", solutions, threads, "solutions",
       {.most = 22}, {14}, {12, 14, 16}, by_size(heatmap_job)},
      {"list", "Listing solutions", solutions, threads, "solutions",
       {.most = 20}, {13}, {10, 12, 14}, by_size(list_job)},
      {"solve", "Solving by local search", solutions, one_thread, "queens",
       {.most = 100'000'000}, {100'000}, {10'000, 100'000, 1'000'000}, by_size(solve_job)},
      {"verify", "Verifying a placement", solutions, one_thread, "queens",
       {.most = 100'000'000}, {100'000}, {10'000, 100'000, 1'000'000}, by_size(verify_job)},
      {"evolve", "Evolving a solution", solutions, threads, "queens",
       {8, 100'000}, {100}, {100, 1000}, by_size(evolve_job)},
      fitness_workload(FitnessMethod::pairs, "Fitness from all pairs"),
      fitness_workload(FitnessMethod::tally, "Fitness from a tally of diagonals"),
      {"generations", "Whole generations at N=32", generations, gpus, "evaluations",
       {100, 1'000'000'000}, populations, populations, make_generation_job, 5}});
  // clang-format on
  return all;
}

std::vector<const Workload*> named_workloads(const std::vector<std::string>& only) {
  std::vector<const Workload*> all;
  std::vector<std::string_view> names;
  for (const Workload& workload : all_workloads()) {
    if (workload.sizes.empty()) continue;
    all.push_back(&workload);
    names.push_back(workload.name);
  }
  if (only.empty()) return all;
  std::set<const Workload*> named;
  for (const std::string& name : only) named.insert(all[parse_name("--only", name, names)]);
  return {named.begin(), named.end()};
}

Sizes sizes_for(const Workload& workload, const BenchOptions& options) {
  if (options.sizes.empty() && options.scaling) return {workload.large_size()};
  if (options.sizes.empty()) return options.quick ? workload.quick_sizes : workload.sizes;
  const SizeRule& rule = workload.size_rule;
  std::set<std::uint64_t> taken(options.sizes.begin(), options.sizes.end());
  std::erase_if(taken, [&](std::uint64_t size) { return !rule.takes(size); });
  if (!taken.empty() || options.only.empty()) return {taken.begin(), taken.end()};
  throw InputError(fmt::format("{} takes {} from {} to {}{}, not {}", workload.name,
                               workload.size_name(), rule.least, rule.most,
                               rule.has_work == nullptr ? "" : " that has solutions",
                               fmt::join(options.sizes, " or ")));
}

}  // namespace

std::span<const Workload> all_workloads() {
  static const std::vector<Workload> kWorkloads = make_workloads();
  return kWorkloads;
}

std::vector<ChosenWorkload> choose_workloads(const BenchOptions& options) {
  if (options.sizes.size() > kMaxBenchSizes) {
    throw InputError(
        fmt::format("a bench takes up to {} sizes, not {}", kMaxBenchSizes, options.sizes.size()));
  }
  std::vector<ChosenWorkload> chosen;
  std::set<std::uint64_t> unused(options.sizes.begin(), options.sizes.end());
  for (const Workload* workload : named_workloads(options.only)) {
    const Sizes sizes = sizes_for(*workload, options);
    for (const std::uint64_t size : sizes) unused.erase(size);
    if (!sizes.empty()) chosen.push_back({workload, sizes});
  }
  if (unused.empty()) return chosen;
  throw InputError(fmt::format("none of these jobs takes a size of {}", *unused.begin()));
}

}  // namespace nqueens::benchmarking
