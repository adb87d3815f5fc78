// The self-test: a list of checks with known answers, run on the CPU and then on each GPU.
#include "nqueens/selftest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "cuda/runtime/devices.hpp"
#include "host/board/rules.hpp"
#include "host/diagnose/known_counts.hpp"
#include "host/engines/table.hpp"
#include "host/smc/run.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/system/gpus.hpp"
#include "host/system/resources.hpp"
#include "nqueens/count.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/estimate.hpp"
#include "nqueens/evolve.hpp"
#include "nqueens/solve.hpp"
#include "nqueens/verify.hpp"

namespace nqueens {
namespace {

/// `run` throws an `Error` if the check fails.
struct Check {
  std::string name;
  std::function<void(const Resources&, const Control&)> run;
};

void require(bool condition, const std::string& message) {
  if (!condition) throw Error(message);
}

void require_count(const Board& board, const CountOptions& options, std::uint64_t known) {
  const CountResult result = count(board, options);
  const Uint128 counted = result.unique.value_or(result.total);
  require(counted == known, fmt::format("it counted {} for {}, where the answer is {}", counted,
                                        describe(board), known));
}

Check square_boards(Engine engine, std::vector<int> sizes) {
  return {fmt::format("{} engine, N up to {}", to_string(engine), sizes.back()),
          [engine, sizes = std::move(sizes)](const Resources& resources, const Control& control) {
            for (const int n : sizes) {
              require_count(Board::square(n),
                            {.engine = engine, .resources = resources, .control = control},
                            known::kSolutions.at(n));
            }
          }};
}

struct KnownBoard {
  Board board;
  std::uint64_t solutions;
};

/// As far as the engine takes them: a rectangle, few queens, fixed queens and blocked squares, and
/// other rules.
std::vector<KnownBoard> other_boards_for(const EngineInfo& info) {
  std::vector<KnownBoard> boards{
      {{6, 12}, known::kSixRowsOf12},
      {{8, 8, 7}, known::kSevenQueensOn8},
      {{10, 10, 10, {{2, 3}}, {{0, 0}, {4, 7}, {9, 4}}}, known::kRestricted10},
      {{33, 33, 2}, known::kTwoQueensOn33},
      {{7, 7, 7, {}, {}, RuleSet::toroidal}, known::kToroidalOf7},
      {{10, 10, 10, {}, {}, RuleSet::superqueen}, known::kSuperqueensOf10},
      {{7, 7, 7, {}, {}, RuleSet::semiqueen}, known::kSemiqueensOf7},
      {{7, 7, 7, {}, {}, RuleSet::toroidal_semiqueen}, known::kToroidalSemiqueensOf7}};
  std::erase_if(boards, [&](const KnownBoard& other) { return !info.takes(other.board); });
  return boards;
}

Check other_boards(Engine engine, std::vector<KnownBoard> boards) {
  return {fmt::format("{} engine, other boards and classes", to_string(engine)),
          [engine, boards = std::move(boards)](const Resources& resources, const Control& control) {
            CountOptions options{.engine = engine, .resources = resources, .control = control};
            for (const auto& [board, solutions] : boards) require_count(board, options, solutions);
            if (!engine_info(engine).takes(Board::square(10))) return;
            options.unique = true;
            require_count(Board::square(10), options, known::kUniqueOf10);
          }};
}

std::vector<int> sizes_on(Backend backend, const SelftestInfo& info) {
  if (backend == Backend::cuda)
    return cuda::is_emulated() ? info.emulated_gpu_sizes : info.gpu_sizes;
  std::vector<int> sizes(info.largest_on_cpu);
  std::iota(sizes.begin(), sizes.end(), 1);
  return sizes;
}

/// The checks of every engine that runs on the back end: all the empty squares, then the others.
std::vector<Check> engine_checks(Backend backend) {
  std::vector<Check> checks;
  std::vector<Check> others;
  for (const EngineInfo& info : all_engines()) {
    if (backend == Backend::cuda && !info.runs_on_gpus()) continue;
    checks.push_back(square_boards(info.engine, sizes_on(backend, info.selftest)));
    if (std::vector<KnownBoard> boards = other_boards_for(info); !boards.empty()) {
      others.push_back(other_boards(info.engine, std::move(boards)));
    }
  }
  checks.insert(checks.end(), others.begin(), others.end());
  return checks;
}

void evolves_as_one_thread_does(const Resources& resources, const Control& control) {
  EvolveOptions options{.scale = {.population = 40}, .resources = {Backend::cpu, 1}};
  const EvolveResult expected = evolve(8, options);
  require(expected.outcome == EvolveOutcome::solved, "it found no solution for N=8");
  options.resources = resources;
  options.control = control;
  for (const FitnessMethod fitness : {FitnessMethod::pairs, FitnessMethod::tally}) {
    options.fitness = fitness;
    const EvolveResult run = evolve(8, options);
    require(run.best == expected.best && run.mean_fitness == expected.mean_fitness,
            fmt::format("with {} fitness it ran differently", to_string(fitness)));
  }
}

void solves_and_verifies(const Resources& resources, const Control& control) {
  const Board large = Board::square(1000);
  for (const SolveMethod method : {SolveMethod::local, SolveMethod::construct}) {
    const SolveResult result =
        solve(large, {.method = method, .resources = resources, .control = control});
    require(result.outcome == SolveOutcome::solved && verify(large, result.placement).valid(),
            fmt::format("{} gave no solution for N=1000", to_string(method)));
  }
  const Placement first = solve(Board::square(8), {.method = SolveMethod::backtrack}).placement;
  for (int row = 0; row < 8; ++row) {
    require(first.rows() == 8 && first[row] == known::kFirstOf8.at(row),
            "backtrack did not give the first solution for N=8");
  }
  require(!verify(Board::square(4), Placement({0, 1, 2, 3}, 4)).valid(),
          "it passed a row of attacks");
}

void lists_in_order(const Resources& resources, const Control& control) {
  std::vector<int> last;
  const auto visit = [&](std::span<const int> columns) {
    require(std::ranges::lexicographical_compare(last, columns), "solutions came out of order");
    last.assign(columns.begin(), columns.end());
  };
  const std::uint64_t listed =
      list(Board::square(11), visit, {.resources = resources, .control = control}).listed;
  require(listed == known::kSolutions[11], fmt::format("it listed {} for N=11", listed));
}

/// A right estimate of N=16 is within six standard errors, however few populations there are time
/// for.
void estimates_a_known_count(const Resources& resources, const Control& control) {
  EstimateOptions options{.time_limit_seconds = 0.05, .seed = 1};
  options.resources = resources;
  options.control = control;
  std::optional<CountCheck> check;
  for (; !check && !control.stop.stop_requested() && options.time_limit_seconds < 100;
       options.time_limit_seconds *= 4)
    check = check_by_estimate(Board::square(16), known::kSolutions[16], options);
  require(check && check->standard_errors < 6, "its estimate for N=16 is far from the count");
}

std::vector<Check> cpu_checks() {
  std::vector<Check> checks = engine_checks(Backend::cpu);
  checks.push_back({"genetic algorithm", evolves_as_one_thread_does});
  checks.push_back({"solve and verify", solves_and_verifies});
  checks.push_back({"list", lists_in_order});
  checks.push_back({"estimate", estimates_a_known_count});
  return checks;
}

std::vector<Check> gpu_checks() {
  std::vector<Check> checks = engine_checks(Backend::cuda);
  checks.push_back({"genetic algorithm", evolves_as_one_thread_does});
  checks.push_back({"estimate", [](const Resources& resources, const Control& /*control*/) {
                      smc::check_against_cpu(resources.devices.at(0));
                    }});
  return checks;
}

/// Runs the check. Returns its error message, or an empty string if it passed.
std::string failure_of(const Check& check, const Resources& resources,
                       const std::stop_token& stop) {
  try {
    // A count carries on when a worker fails, and only sends a note. So any note is a failure.
    const auto fail = [](std::string_view note) { throw Error(std::string(note)); };
    check.run(resources, {.on_note = fail, .stop = stop});
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

SelftestResult selftest(const Resources& resources, const Control& control) {
  const Stopwatch watch;
  validate(resources);
  const GpuList list = chosen_gpus(resources);
  SelftestResult result{.why_no_gpu = list.why_none};
  ProgressReporter progress(control,
                            cpu_checks().size() + (gpu_checks().size() * list.gpus.size()));
  const auto run = [&](const std::string& place, const Resources& target,
                       const std::vector<Check>& checks) {
    for (const Check& check : checks) {
      if (control.stop.stop_requested()) return;
      std::string failure = failure_of(check, target, control.stop);
      if (control.stop.stop_requested()) return;
      result.checks.push_back({place, check.name, std::move(failure)});
      progress.tick(result.checks.size());
    }
  };
  run("CPU", {Backend::cpu, resources.threads}, cpu_checks());
  for (const GpuInfo& gpu : list.gpus)
    run(label(gpu), {Backend::cuda, resources.threads, {gpu.index}}, gpu_checks());
  result.complete = !control.stop.stop_requested();
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
