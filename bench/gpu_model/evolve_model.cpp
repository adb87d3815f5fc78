// Models the GPU time of one generation with the default operators: the instructions of the kernels
// that breed and score, plus the memory traffic of those kernels and Thrust. Wherever a cost is
// uncertain, the model takes the higher one.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "bench/gpu_model/cost.hpp"
#include "bench/gpu_model/models.hpp"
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

/// The expected load on the fullest of 32 banks when 32 lanes pick at random. It is charged to
/// every access, although sequential ones have no conflict.
constexpr double kBankConflicts = 3.5;
constexpr double kBytesPerSecond = 3e12;
/// A random access moves this many bytes, however few are needed.
constexpr double kRandomAccessBytes = 64;

double warp_trips_per_child(const nqueens::detail::Layout& layout) {
  emulator::reset({});
  const auto populations = nqueens::cuda::make_gpu_populations(
      0, layout, {nqueens::genetic::make_rules({}, 1, 0)}, nqueens::FitnessMethod::automatic);
  const auto trips_once_done = [&] {
    static_cast<void>(populations->statistics());
    return static_cast<double>(emulator::activity(0).warp_loop_trips);
  };
  populations->populate([] { return false; });
  const double before = trips_once_done();
  populations->breed(1, [] { return false; });
  return (trips_once_done() - before) / layout.offspring;
}

bool has(const Code& code, const char* opcode) {
  return std::ranges::count(code, opcode, &Instruction::opcode) > 0;
}

/// The maximum use of each resource over the loops that write a board's genes or cells.
Cost costliest_gene_loop(const std::vector<Code>& kernels) {
  Cost costliest;
  for (const Code& kernel : kernels) {
    for (const Code& loop : innermost_loops(kernel)) {
      const auto multiplies = std::ranges::count(loop, ".WIDE.U32", &Instruction::modifiers);
      const bool draws_random_numbers = multiplies >= 10;
      if (!has(loop, "STS") || draws_random_numbers) continue;
      const Cost cost = cost_of(loop);
      costliest = {std::max(costliest.issue, cost.issue), std::max(costliest.integer, cost.integer),
                   std::max(costliest.multiply, cost.multiply),
                   std::max(costliest.bit_count, cost.bit_count),
                   std::max(costliest.shared_memory, cost.shared_memory)};
    }
  }
  if (costliest.issue == 0) throw std::runtime_error("the kernels have no loop over genes");
  return costliest;
}

double bytes_per_child(const nqueens::detail::Layout& layout) {
  const auto genome = static_cast<double>(layout.genome_bytes());
  constexpr double kScore = 8;
  constexpr double kKeyAndNumber = 8;
  // Siblings draw the same entrants and parents, side by side in a warp.
  const double breeding = ((layout.tournament + 2) * kRandomAccessBytes / 2) + genome;
  const double scoring = genome + kScore;
  // There are two candidates per child. Each needs its key, a histogram and four radix sort passes
  // that read and write, a random write of its move flag, and two scans of the flags.
  const double ranking = 2 * (kScore + (10 * kKeyAndNumber) + (2 * kRandomAccessBytes) + 2);
  const double replacing = (2 * (genome + kScore)) + 16;  // As if every child survived.
  return breeding + scoring + ranking + replacing + kScore;
}

}  // namespace

void model_evolve(const std::string& listing) {
  const auto layout = nqueens::genetic::make_layout(kBoardSize, {.population = kSampleChildren});
  const std::vector kernels{read_kernel(listing, "breed_kernelINS0_14ThreadPerBoard"),
                            read_kernel(listing, "tally_kernelINS0_14ThreadPerBoard")};
  const double trips = warp_trips_per_child(layout);
  Cost loops = costliest_gene_loop(kernels) * trips;
  loops.shared_memory *= kBankConflicts;
  // Every instruction is charged once. That includes the unused operators, which more than covers
  // the tournament's few iterations.
  const Cost once = (cost_of(kernels[0]) + cost_of(kernels[1])) * (1 / kWarpLanes);
  const double kernel_seconds =
      (loops + once).cycles() * kCalibrationSecondsOnH800 / kCalibrationCycles;
  const double memory_seconds = bytes_per_child(layout) / kBytesPerSecond;

  fmt::print("\nEvolving N={}, population {:g}, on sm_90: modelled, not measured on a GPU\n\n",
             kBoardSize, kPopulation);
  print_cost_heading("Cycles a child");
  print_cost("gene loops", loops);
  print_cost("all code, once", once);
  fmt::print("\nLoop trips a warp       {:.0f}\n", trips * kWarpLanes);
  fmt::print("Kernels                 {:.2f} ns a child\n", 1e9 * kernel_seconds);
  fmt::print("Memory traffic          {:.2f} ns a child, {:.0f} bytes\n", 1e9 * memory_seconds,
             bytes_per_child(layout));
  fmt::print("Modelled rate, H100     {:.3g} children a second\n",
             1 / (kernel_seconds + memory_seconds));
  fmt::print("Device memory           {}B\n",
             nqueens::format_quantity(
                 nqueens::cuda::gpu_bytes_needed(layout, kPopulation, kPopulation, 1)));
}

}  // namespace gpu_model
