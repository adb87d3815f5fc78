// The estimate-model program. It models the rate of the estimator's kernel. The emulator counts the
// kernel's sums over a warp, and the iterations of its loops over squares and lines. Each sum is
// charged with an equal share of all the kernel's code. Nothing here is measured on a GPU.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "bench/gpu_model/command_line.hpp"
#include "bench/gpu_model/cost.hpp"
#include "bench/gpu_model/queueing.hpp"
#include "bench/gpu_model/sass.hpp"
#include "cuda/smc/gpu_populations.hpp"
#include "host/board/rules.hpp"
#include "host/smc/plan.hpp"
#include "host/smc/simd_population.hpp"
#include "host/support/stopwatch.hpp"

namespace gpu_model {
namespace {

constexpr double kShufflesPerSum = 5;

/// A square's weight takes four loads of a byte. This is the loop that has most, for one square.
Cost cost_of_a_square(const Code& kernel) {
  const auto loads = [](const Code& code) {
    return std::ranges::count_if(code, [](const Instruction& each) {
      return each.opcode.starts_with("LD") && each.modifiers.find("U8") != std::string::npos;
    });
  };
  const Code loop = std::ranges::max(innermost_loops(kernel), {}, loads);
  return cost_of(loop) * (4 / static_cast<double>(loads(loop)));
}

double cpu_seconds_a_population(const nqueens::smc::Guide& guide) {
  nqueens::smc::CpuPopulations cpu(guide);
  const nqueens::Stopwatch watch;
  std::uint64_t done = 0;
  while (watch.seconds() < 1) cpu.run(1, done++);
  return watch.seconds() / static_cast<double>(done);
}

void model_estimate(const Target& target, int n, std::uint64_t populations) {
  constexpr const char* kKernel = "smc_kernel";
  const auto& [card, listing] = target;
  const nqueens::smc::Plan plan(nqueens::checked(nqueens::Board::square(n)), {});
  emulator::reset({.devices = {{.card = card.limits_with(read_registers(listing, kKernel))}}});
  const auto gpu = nqueens::cuda::make_smc_populations(0, plan.guide());
  static_cast<void>(gpu->run(1, 0, populations));
  const emulator::Activity seen = emulator::activity(0);

  const Code kernel = read_kernel(listing, kKernel);
  const auto shuffles =
      static_cast<double>(std::ranges::count(kernel, "SHFL", &Instruction::opcode));
  const double each = 1 / static_cast<double>(populations);
  const Cost sums = cost_of(kernel) * (each * static_cast<double>(seen.lane_trips) / kWarpLanes *
                                       kShufflesPerSum / shuffles);
  const Cost loops = cost_of_a_square(kernel) * (each * static_cast<double>(seen.warp_loop_trips));
  const double warps = std::min<double>(
      seen.resident_warps, static_cast<double>(gpu->at_once()) / card.limits.multiprocessors);
  const double seconds = card.seconds(cycles_with_warps(sums + loops, warps));

  fmt::print("\nEstimating N={} on {}: modelled, not measured on a GPU\n\n", n, card.name);
  print_cost_heading("A population");
  print_cost("steps", sums);
  print_cost("loops", loops);
  fmt::print("\nWarps a multiprocessor  {}\n", warps);
  fmt::print("Modelled rate           {:.3g} populations a second\n", 1 / seconds);
  fmt::print("One thread here         {:.3g}, measured\n",
             1 / cpu_seconds_a_population(plan.guide()));
  print_modelled(card, "estimate", n, seconds);
}

}  // namespace
}  // namespace gpu_model

int main(int argc, char** argv) {
  std::vector<int> sizes{30, 100, 1000};
  int samples = 30;
  return gpu_model::run_model(
      argc, argv,
      {.name = "estimate-model",
       .description = "Models the estimator's rate from its kernel's machine code.",
       .numbers = {{"N", &sizes, "The boards", 20, 10'000},
                   {"--samples", &samples, "Populations to emulate", 1, 100'000}}},
      [&](const auto& targets) {
        for (const auto& target : targets) {
          for (const int n : sizes) gpu_model::model_estimate(target, n, samples);
        }
      });
}
