// Models the backtrack kernel: the cost of one trip of its compiled loop, times the number of
// trips.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "bench/gpu_model/backtrack_sample.hpp"
#include "bench/gpu_model/cost.hpp"
#include "bench/gpu_model/models.hpp"
#include "bench/gpu_model/sass.hpp"
#include "host/support/numbers.hpp"

namespace gpu_model {
namespace {

/// The trips in the unrolled loop body. Each trip stores one stack frame, and nothing else is
/// stored.
double trips_in(const Code& body) {
  const auto stores = std::ranges::count(body, "STS", &Instruction::opcode);
  if (stores == 0) throw std::runtime_error("the hot loop has no stack: this is not the search");
  return static_cast<double>(stores);
}

void report(int board_size, const HotLoop& loop, const BacktrackWork& work) {
  const double share_of_body = 1 / trips_in(loop.body);
  const Cost trip = cost_of(loop.body) * share_of_body;
  const Cost overhead = cost_of(loop.overhead) * share_of_body;
  // Each detour is charged for all the slow paths, though it takes only one.
  const Cost detours = cost_of(loop.detours) * (work.warp_detours / work.warp_trips);
  const Cost all = trip + overhead + detours;
  const double cycles = all.cycles() * work.warp_trips;
  const double seconds = kCalibrationSecondsOnH800 * cycles / kCalibrationCycles;

  fmt::print("N={} on sm_90: modelled, not measured on a GPU\n\n", board_size);
  print_cost_heading("Cycles a trip");
  print_cost("the trip", trip);
  print_cost("the loop", overhead);
  print_cost("sharing work", detours);
  print_cost("in all", all);
  fmt::print("\nPrefixes                {:.3g}\n", work.prefixes);
  fmt::print("Warp trips              {:.3g} +- {:.1f}%\n", work.warp_trips,
             100 * work.warp_trips_error / work.warp_trips);
  fmt::print("Lanes at work           {:.1f}%\n", 100 * work.share_of_lanes_at_work);
  fmt::print("Warps a multiprocessor  {}\n", work.resident_warps);
  fmt::print("Modelled cycles         {:.3g}\n", cycles);
  fmt::print("Modelled time, H800     {}\n", nqueens::format_duration(seconds));
  fmt::print("Host, making prefixes   {:.0f}% of one core over that time\n",
             100 * work.host_seconds / seconds);
  if (board_size == kCalibrationSize) {
    fmt::print("Against ygch/n_queens   {:.1f} times fewer cycles than its {:.1e}\n",
               kCalibrationCycles / cycles, kCalibrationCycles);
  }
}

}  // namespace

void model_backtrack(const std::string& listing, int board_size, int samples) {
  const HotLoop loop = find_hot_loop(read_kernel(listing, "backtrack_kernel"));
  report(board_size, loop, sample_backtrack_work(board_size, samples));
}

}  // namespace gpu_model
