// Models the backtrack kernel: the cost of one trip of its compiled loop, times the number of
// trips.
#include "bench/gpu_model/backtrack_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "bench/gpu_model/backtrack_sample.hpp"
#include "bench/gpu_model/cost.hpp"
#include "bench/gpu_model/queueing.hpp"
#include "bench/gpu_model/sass.hpp"
#include "host/board/rules.hpp"
#include "host/support/numbers.hpp"

namespace gpu_model {
namespace {

/// The trips in the unrolled loop body. Each trip adds to its count of solutions once.
double trips_in(const Code& body) {
  const auto sums = std::ranges::count_if(body, [](const Instruction& each) {
    return each.opcode == "IDP" && each.modifiers.starts_with(".2A");
  });
  if (sums == 0) throw std::runtime_error("the hot loop counts nothing: this is not the search");
  return static_cast<double>(sums);
}

void report(const Card& card, const nqueens::Board& board, const HotLoop& loop,
            const BacktrackWork& work) {
  const double share_of_body = 1 / trips_in(loop.body);
  const Cost trip = cost_of(loop.body) * share_of_body;
  const Cost overhead = cost_of(loop.overhead) * share_of_body;
  // Each detour is charged for all the slow paths, though it takes only one.
  const Cost detours = cost_of(loop.detours) * (work.warp_detours / work.warp_trips);
  const Cost all = trip + overhead + detours;
  const double cycles = cycles_with_warps(all, work.resident_warps) * work.warp_trips;
  const double seconds = card.seconds(cycles);

  fmt::print("\n{} on {}: modelled, not measured on a GPU\n\n", describe(board), card.name);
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
  fmt::print("Modelled time           {}\n", nqueens::format_duration(seconds));
  fmt::print("Host, making prefixes   {:.0f}% of one core over that time\n",
             100 * work.host_seconds / seconds);
  print_modelled(card,
                 fmt::format("count-{}", is_plain(board) ? "backtrack" : to_string(board.rules)),
                 board.rows, seconds);
  if (is_plain(board) && board.rows == kCalibrationSize) {
    fmt::print("Against ygch/n_queens   {:.1f} times fewer cycles than its {:.1e}\n",
               card.calibration_cycles / cycles, card.calibration_cycles);
  }
}

}  // namespace

void model_backtrack(const Target& target, const nqueens::Board& board, int samples) {
  // The mangled name of backtrack_kernel<Step<index, bits>>.
  const std::string kernel =
      fmt::format("StepILm{}ELi{}E", static_cast<int>(board.rules), board.rows > 32 ? 64 : 32);
  const HotLoop loop = find_hot_loop(read_kernel(target.listing, kernel));
  const emulator::Profile limits = target.card.limits_with(read_registers(target.listing, kernel));
  report(target.card, board, loop, sample_backtrack_work(limits, board, samples));
}

}  // namespace gpu_model
