// The evolve-model program. It models the GPU time of one generation with the default operators:
// the instructions of our kernels, plus the memory traffic of those and of Thrust. Wherever a cost
// is uncertain, the model takes the higher one. Nothing here is measured on a GPU.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "bench/gpu_model/command_line.hpp"
#include "bench/gpu_model/cost.hpp"
#include "bench/gpu_model/queueing.hpp"
#include "bench/gpu_model/sass.hpp"
#include "cuda/genetic/gpu_populations.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/support/numbers.hpp"
#include "tests/emulator/machine.hpp"

namespace gpu_model {
namespace {

constexpr int kBoardSize = 32;
constexpr double kPopulation = 1e8;
constexpr std::uint64_t kSampleChildren = 1 << 14;
constexpr double kCandidatesPerChild = 2;
constexpr double kCyclesPerAtomic = 2;

/// A random access moves this many bytes, however few are needed.
constexpr double kRandomAccessBytes = 64;

/// What the emulator counts in one generation, for each child.
struct Counted {
  double warp_trips;
  double shared_cycles;    ///< With every bank conflict.
  int resident_warps = 0;  ///< While breeding.
};

Counted emulate_generation(const emulator::Profile& card, const nqueens::genetic::Layout& layout) {
  emulator::reset(
      {.devices = {{.card = card}}, .tracing = {.detect_races = false, .count_accesses = true}});
  const auto populations = nqueens::cuda::make_gpu_populations(
      0, layout, {nqueens::genetic::make_rules({}, 1, 0)}, nqueens::FitnessMethod::automatic);
  const auto count_once_done = [&] {
    static_cast<void>(populations->statistics());
    const emulator::Activity activity = emulator::activity(0);
    return Counted{static_cast<double>(activity.warp_loop_trips),
                   static_cast<double>(activity.shared_loads_and_stores.passes) +
                       (kCyclesPerAtomic * static_cast<double>(activity.shared_atomics.passes))};
  };
  populations->populate(0, {});
  const Counted before = count_once_done();
  populations->breed(1, {});
  const int resident_warps = emulator::activity(0).resident_warps;
  populations->survive(1, {});
  const Counted after = count_once_done();
  return {(after.warp_trips - before.warp_trips) / layout.offspring,
          (after.shared_cycles - before.shared_cycles) / layout.offspring, resident_warps};
}

double count_of(const Code& code, const char* opcode) {
  return static_cast<double>(std::ranges::count(code, opcode, &Instruction::opcode));
}

/// Of shared memory's work it has only the shuffles, because the emulator counts the rest.
Cost instruction_cost(const Code& code) {
  Cost cost = cost_of(code);
  cost.shared_memory = count_of(code, "SHFL");
  return cost;
}

/// The maximum use of each resource over the loops that write a board's genes or cells.
Cost costliest_gene_loop(const Code& kernel) {
  Cost costliest;
  for (const Code& loop : innermost_loops(kernel)) {
    const auto multiplies = std::ranges::count(loop, ".WIDE.U32", &Instruction::modifiers);
    const bool draws_random_numbers = multiplies >= 10;
    if (count_of(loop, "STS") == 0 || draws_random_numbers) continue;
    const Cost cost = instruction_cost(loop);
    costliest = {std::max(costliest.issue, cost.issue),
                 std::max(costliest.integer, cost.integer),
                 std::max(costliest.multiply, cost.multiply),
                 std::max(costliest.bit_count, cost.bit_count),
                 0,
                 std::max(costliest.lone_warp, cost.lone_warp)};
  }
  if (costliest.issue == 0) throw std::runtime_error("the kernel has no loop over genes");
  return costliest;
}

/// For one warp of candidates. Each loop is charged once, although one that is unrolled does more.
Cost survival_loops(const std::string& listing) {
  Cost total;
  for (const char* kernel :
       {"key_histogram_kernel", "count_survivors_kernel", "list_movers_kernel"}) {
    for (const Code& loop : innermost_loops(read_kernel(listing, kernel)))
      total = total + instruction_cost(loop);
  }
  return total;
}

double bytes_per_child(const nqueens::genetic::Layout& layout) {
  const auto genome = static_cast<double>(layout.genome_bytes());
  constexpr double kScore = 8;
  constexpr double kIndex = 4;
  // Siblings draw the same entrants and parents, side by side in a warp.
  const double breeding = ((layout.tournament + 2) * kRandomAccessBytes / 2) + genome + kScore;
  // As if every child survived. Three kernels read each score, and each list is written and read.
  const double survival = kCandidatesPerChild * ((3 * kScore) + (2 * kIndex) + genome + kScore);
  const double statistics = kScore;
  return breeding + survival + statistics;
}

void model_evolve(const Target& target) {
  constexpr const char* kKernel = "breed_kernelINS0_14ThreadPerBoardELNS0_11OperatorSetE0";
  const auto& [card, listing] = target;
  const auto layout = nqueens::genetic::make_layout(kBoardSize, {.population = kSampleChildren});
  const Code kernel = read_kernel(listing, kKernel);
  const Counted counted =
      emulate_generation(card.limits_with(read_registers(listing, kKernel)), layout);
  const Cost loops = costliest_gene_loop(kernel) * counted.warp_trips;
  // Every instruction is charged once. That includes the copies of Philox at draws that never need
  // a new block, which more than covers the tournament's few iterations.
  const Cost once = instruction_cost(kernel) * (1 / kWarpLanes);
  const Cost survival = survival_loops(listing) * (kCandidatesPerChild / kWarpLanes);
  const Cost accesses{.shared_memory = counted.shared_cycles};
  const double kernel_seconds =
      card.seconds(cycles_with_warps(loops + once + survival + accesses, counted.resident_warps));
  const double memory_seconds = bytes_per_child(layout) / card.memory_bytes_per_second;

  fmt::print("\nEvolving N={}, population {:g}, on {}: modelled, not measured on a GPU\n\n",
             kBoardSize, kPopulation, card.name);
  print_cost_heading("Cycles a child");
  print_cost("gene loops", loops);
  print_cost("all code, once", once);
  print_cost("survival", survival);
  print_cost("loads, stores", accesses);
  fmt::print("\nLoop trips a warp       {:.0f}\n", counted.warp_trips * kWarpLanes);
  fmt::print("Warps a multiprocessor  {}\n", counted.resident_warps);
  fmt::print("Kernels                 {:.2f} ns a child\n", 1e9 * kernel_seconds);
  fmt::print("Memory traffic          {:.2f} ns a child, {:.0f} bytes\n", 1e9 * memory_seconds,
             bytes_per_child(layout));
  fmt::print("Modelled rate           {:.3g} children a second\n",
             1 / (kernel_seconds + memory_seconds));
  fmt::print("Device memory           {}B\n",
             nqueens::format_quantity(
                 nqueens::cuda::gpu_bytes_needed(layout, kPopulation, kPopulation, 1)));
  // A smaller population would not fill the card.
  for (const double population : {1e6, 1e7, kPopulation})
    print_modelled(card, "generations", population, population * (kernel_seconds + memory_seconds));
}

}  // namespace
}  // namespace gpu_model

int main(int argc, char** argv) {
  return gpu_model::run_model(
      argc, argv,
      {.name = "evolve-model",
       .description = "Models a generation's cost from the kernels' machine code.",
       .numbers = {}},
      [](const auto& targets) { std::ranges::for_each(targets, gpu_model::model_evolve); });
}
