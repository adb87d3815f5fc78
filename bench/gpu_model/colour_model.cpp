// The colour-model program. It models the colour kernel on sm_90 as the cost of each compiled step
// times the number of steps that the emulator counts. docs/performance.md has the method. Nothing
// here is measured on a GPU.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/gpu_model/colour_code.hpp"
#include "bench/gpu_model/colour_sample.hpp"
#include "bench/gpu_model/command_line.hpp"
#include "bench/gpu_model/cost.hpp"
#include "bench/gpu_model/models.hpp"
#include "cuda/colour/steps.hpp"
#include "host/board/rules.hpp"
#include "host/engines/colour/gpu_counter.hpp"
#include "host/engines/colour/simd_search.hpp"
#include "host/support/numbers.hpp"
#include "tests/emulator/machine.hpp"

namespace gpu_model {
namespace {

namespace colour = nqueens::colour;
namespace detail = nqueens::detail;
using namespace nqueens::cuda::colour;  // NOLINT(google-build-using-namespace)

constexpr double kCyclesPerAtomicPass = 2;

/// Totals, scaled up to a whole count.
struct ColourWork {
  std::map<std::string, Cost> parts;  ///< By the name of a row of the report.
  double steps = 0;
  double working_steps = 0;  ///< Steps, weighted by the fraction of the lanes that had work.
  int resident_warps = 0;

  [[nodiscard]] Cost all() const {
    Cost sum;
    for (const auto& [name, cost] : parts) sum = sum + cost;
    return sum;
  }
};

std::string name_of(int step) {
  if (step == kCountStep) return "rows 1-2, count";
  if (step == kReadStep) return "rows 1-2, read";
  if (step == kPrefixStep) return "prefixes";
  if (step == kWeighStep) return "weighting";
  return step < kPrefixStep ? fmt::format("row {}", step - kRowStep) : "changing stage";
}

/// Emulates the triple, checks it against the CPU, and adds its cost, multiplied by `times`.
void add_triple(const ColourCosts& costs, const detail::ColourBoard& board,
                const detail::TripleBatch& batch, double times, ColourWork& work) {
  emulator::reset({.tracing = {.detect_races = false, .count_accesses = true}});
  if (colour::GpuCounter(0).count(board, batch) != colour::SimdSearch().count(board, batch)) {
    throw std::runtime_error("the emulated kernel disagrees with the CPU");
  }
  const emulator::Activity activity = emulator::activity(0);
  const auto add = [&](const std::string& part, Cost cost, double count) {
    cost.shared_memory = 0;  // Added below from the emulator's count, which includes conflicts.
    work.parts[part] = work.parts[part] + (cost * (count * times));
  };
  const auto warp_steps = [&](int step) {
    return static_cast<double>(activity.lane_steps.at(step).all) / kWarpLanes;
  };
  for (const auto& [step, cost] : costs.steps) {
    add(name_of(step), cost, warp_steps(step));
    if (step > kPrefixStep) continue;
    work.steps += times * warp_steps(step);
    work.working_steps +=
        times * static_cast<double>(activity.lane_steps.at(step).working) / kWarpLanes;
  }
  const detail::Triple triple = batch.triples.front();
  const detail::TriplePlan plan(board, batch.lists[triple.black], batch.lists[triple.white]);
  add("weighting", costs.tie, plan.usual_weight() == 0 ? warp_steps(kWeighStep) : 1);
  add("set-up", costs.clear, board.quarters.table_entries() / (4 * kWarpLanes));
  add("set-up", costs.rest, activity.latest_block_threads / kWarpLanes);

  const double shuffles = costs.rest.shared_memory * activity.latest_block_threads / kWarpLanes;
  work.parts["loads, stores"].shared_memory +=
      times * (static_cast<double>(activity.shared_loads_and_stores.passes) + shuffles);
  work.parts["atomics"].shared_memory +=
      times * kCyclesPerAtomicPass * static_cast<double>(activity.shared_atomics.passes);
  // The emulator ignores registers, which allow at most `kMaxWarps`.
  const auto block_warps = static_cast<int>(activity.latest_block_threads / kWarpLanes);
  work.resident_warps = std::min(activity.resident_warps, kMaxWarps / block_warps * block_warps);
}

void model_board(const ColourCosts& costs, int board_size, std::uint64_t units, int triples) {
  const colour::Units all(nqueens::checked(nqueens::Board::square(board_size)));
  const ColourSample sample = sample_colour(all, units, triples);
  const auto drawn = static_cast<double>(sample.triples.size());
  ColourWork work;
  double squares = 0;
  for (const DrawnTriple& each : sample.triples) {
    const double before = work.all().cycles();
    add_triple(costs, all.board(), each.batch, sample.size / (drawn * each.size), work);
    squares += std::pow(work.all().cycles() - before, 2);
  }
  const double cycles = work.all().cycles();
  const double error =
      std::hypot(sample.size_error / sample.size,
                 std::sqrt(std::max(0.0, (squares / (cycles * cycles)) - (1 / drawn))));
  const double seconds = kCalibrationSecondsOnH800 * cycles / kCalibrationCycles;

  fmt::print("\nN={} on sm_90: modelled, not measured on a GPU\n\n", board_size);
  print_cost_heading("Percent of cycles");
  for (const auto& [name, cost] : work.parts) print_cost(name.c_str(), cost * (100 / cycles));
  print_cost("in all", work.all() * (100 / cycles));
  fmt::print("\nModelled cycles         {:.3g} +- {:.0f}%\n", cycles, 100 * error);
  fmt::print("Modelled time, H800     {}\n", nqueens::format_duration(seconds));
  fmt::print("Modelled time, RTX 5090 {}\n",
             nqueens::format_duration(kCalibrationSecondsOnRtx5090 * cycles / kCalibrationCycles));
  fmt::print("Lanes at work           {:.1f}%\n", 100 * work.working_steps / work.steps);
  fmt::print("Warps a multiprocessor  {}\n", work.resident_warps);
  fmt::print("Host, listing prefixes  {:.0f}% of one core over the H800's time\n",
             100 * sample.host_seconds / seconds);
}

void model_colour(const std::string& listing, const std::vector<int>& board_sizes,
                  std::uint64_t units, int triples) {
  const ColourCosts costs = read_colour_costs(read_kernel(listing, "colour_kernel"));
  print_cost_heading("Cycles a step");
  for (const auto& [step, cost] : costs.steps) print_cost(name_of(step).c_str(), cost);
  for (const int size : board_sizes) model_board(costs, size, units, triples);
}

}  // namespace
}  // namespace gpu_model

int main(int argc, char** argv) {
  std::vector<int> sizes{22, 24, 26, 27, 28, 29, 30};
  std::uint64_t units = 12'000;
  int triples = 24;
  const gpu_model::CommandLine command_line{
      .name = "colour-model",
      .description = "Models the colour kernel's cost on sm_90 from its machine code.",
      .numbers = {{"N", &sizes, "The boards", 14, 32},
                  {"--units", &units, "Units to measure on the CPU", 20, 1'000'000},
                  {"--triples", &triples, "Triples to emulate", 2, 100'000}}};
  return gpu_model::run_model(argc, argv, command_line, [&](const std::string& listing) {
    gpu_model::model_colour(listing, sizes, units, triples);
  });
}
