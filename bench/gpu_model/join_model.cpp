// Models the join's kernels: the cost of each piece of their machine code, times how often it runs.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "bench/gpu_model/cost.hpp"
#include "bench/gpu_model/join_sample.hpp"
#include "bench/gpu_model/join_work.hpp"
#include "bench/gpu_model/models.hpp"
#include "cuda/join/bucket_rules.cuh"
#include "cuda/join/match_rules.cuh"
#include "host/engines/join/gpu_join.hpp"
#include "host/support/numbers.hpp"
#include "tests/emulator/machine.hpp"

namespace gpu_model {
namespace {

namespace cuda = nqueens::cuda;
using nqueens::join::Units;

constexpr double kCyclesPerSecond = kCalibrationCycles / kCalibrationSecondsOnH800;
/// An H100's memory moves 3 TB/s.
constexpr double kBytesPerCycle = 3e12 / kCyclesPerSecond;
constexpr double kKeyBytes = sizeof(cuda::Key);
constexpr double kSectorBytes = 32;
/// A multiprocessor holds one block, and idles while that block makes about five dependent reads at
/// the start of a task.
constexpr double kIdleCyclesPerTask = 3000;

double count_opcode(const Code& code, const char* opcode) {
  return static_cast<double>(std::ranges::count(code, opcode, &Instruction::opcode));
}

/// Global loads and stores share a path with shared memory, and take two cycles for a warp's keys.
Cost cost_with_loads(const Code& code) {
  return cost_of(code) +
         Cost{.shared_memory = 2 * (count_opcode(code, "LDG") + count_opcode(code, "STG"))};
}

/// The innermost loop with the most instructions of that opcode; the first, if several tie.
Code loop_with_most(const Code& code, const char* opcode) {
  return std::ranges::max(innermost_loops(code), {},
                          [&](const Code& loop) { return count_opcode(loop, opcode); });
}

/// Finds the pieces of `match_kernel` by their nesting around the store to the probe queue:
///
///   task           one task, less the loops inside it
///     fill         32 table rows
///     test_chunks  the common bits of 32 chunks
///       chunk      the set-up of one chunk that may fit
///         filter   32 probes
///           call   a look-up step, with its `squeeze` loop; it calls one of `look_up`
struct MatchCosts {
  explicit MatchCosts(const Code& kernel) {
    constexpr double kPieces = cuda::kRowBytes / 16.0;
    for (const Code& function : called_functions(kernel)) {
      const Cost piece = cost_of(loop_with_most(function, "LDS"));
      look_up.at(static_cast<std::size_t>(count_opcode(function, "LDS"))) =
          cost_of(function) + (piece * (kPieces - 1));
    }
    // The first shared store after a vote is to the queue. The next branch skips the look-up unless
    // 32 probes are queued.
    const auto vote = std::ranges::find(kernel, "VOTE", &Instruction::opcode);
    const auto push = std::ranges::find(vote, kernel.end(), "STS", &Instruction::opcode);
    if (push == kernel.end()) throw std::runtime_error("the match kernel has no queue");
    const auto skip =
        std::find_if(push, kernel.end(), [](const auto& at) { return at.branch_target; });
    const Code calling(skip + 1,
                       std::ranges::find(kernel, skip->branch_target, &Instruction::address));
    const Code filter_loop = loop_around(kernel, push->address);
    const Code chunk_loop = loop_around(kernel, push->address, filter_loop.size());
    const Code test_loop = loop_around(kernel, push->address, chunk_loop.size());
    const Code fill_loop = loop_around(kernel, first_of_many_stores(kernel));

    call = cost_of(calling);
    squeeze = cost_of(innermost_loops(calling).at(0));
    filter = cost_with_loads(without(filter_loop, calling));
    chunk = cost_with_loads(without(chunk_loop, filter_loop));
    test_chunks = cost_with_loads(without(test_loop, chunk_loop));
    fill = cost_of(fill_loop);
    task = cost_with_loads(without(
        without(loop_around(kernel, push->address, test_loop.size()), test_loop), fill_loop));
  }

  /// An address in the unrolled stores that fill the tables.
  static std::uint32_t first_of_many_stores(const Code& kernel) {
    constexpr std::ptrdiff_t kWindow = 40;
    for (auto at = kernel.begin(); kernel.end() - at > kWindow; ++at) {
      if (at->opcode == "STS" && count_opcode(Code(at, at + kWindow), "STS") > 10)
        return at->address;
    }
    throw std::runtime_error("the match kernel fills no tables");
  }

  [[nodiscard]] double cycles(const JoinWork& work) const {
    Cost probing = (squeeze * work.squeeze_steps) + (filter * work.filter_steps) +
                   (chunk * work.chunks_filtered) +
                   (test_chunks * (work.chunks_tested / kWarpLanes));
    for (std::size_t tables = 0; tables < look_up.size(); ++tables) {
      probing = probing + ((call + look_up[tables]) * work.look_up_steps[tables]);
    }
    // Building and probing do not overlap.
    const Cost building = (fill * (work.table_rows / kWarpLanes)) +
                          (task * (work.tasks * cuda::kMatchBlockThreads / kWarpLanes));
    return probing.cycles() + building.cycles() + (kIdleCyclesPerTask * work.tasks);
  }

  std::array<Cost, cuda::kMaxTables + 1> look_up{};  ///< By the number of tables.
  Cost call, squeeze, filter, chunk, test_chunks, fill, task;
};

struct GenerateCosts {
  explicit GenerateCosts(const std::string& listing)
      : part_step(cost_with_loads(read_kernel(listing, "grow_parts_kernel"))) {
    const Code counting = read_kernel(listing, "count_fillings_kernel");
    const Code writing = read_kernel(listing, "write_keys_kernel");
    product = cost_of(counting) + cost_of(writing);
    // The loops are unrolled, and each step has two loads: an entry's key and its inner diagonals.
    // All lanes load the same entry, so a load takes one cycle.
    for (const Code* kernel : {&counting, &writing}) {
      const Code loop = loop_with_most(*kernel, "LDG");
      const Cost traffic{.shared_memory = count_opcode(loop, "LDG") + count_opcode(loop, "STG")};
      product_step = product_step + ((cost_of(loop) + traffic) * (2 / count_opcode(loop, "LDG")));
    }
  }

  [[nodiscard]] double cycles(const JoinWork& work) const {
    const Cost combining = (product * work.products) + (product_step * work.product_steps);
    return (part_step * work.part_steps).cycles() +
           std::max(combining.cycles(), kKeyBytes * work.keys / kBytesPerCycle);
  }

  Cost part_step, product, product_step;
};

struct BucketCosts {
  explicit BucketCosts(const std::string& listing)
      : move(read_kernel(listing, "move_keys_kernel")),
        sample(loop_with_most(read_kernel(listing, "choose_bits_kernel"), "LDG")) {}

  [[nodiscard]] double cycles(const JoinWork& work) const {
    const Code moving = loop_with_most(move, "LDG");
    const double moves = work.keys_moved / (kWarpLanes * count_opcode(moving, "LDG"));
    const double samples = work.splits * cuda::kBucketSamples;
    const Cost choosing = cost_of(sample) * (samples / (kWarpLanes * count_opcode(sample, "LDG")));
    // Each key is also read to describe its tile, and to bring it into the cache for matching.
    return std::max((cost_with_loads(moving) * moves).cycles(),
                    2 * kKeyBytes * work.keys_moved / kBytesPerCycle) +
           std::max(choosing.cycles(), kSectorBytes * samples / kBytesPerCycle) +
           (2 * kKeyBytes * work.keys / kBytesPerCycle);
  }

  Code move;
  Code sample;
};

/// Prints the look-ups by this model and by the emulated kernels. They differ a little, because the
/// kernels bucket by the same rules but sample other keys.
void compare_with_emulator() {
  constexpr nqueens::UnitRange kUnits{0, 6};
  const Units units(20);
  emulator::reset({});
  static_cast<void>(nqueens::join::GpuJoin(0, units.row_sets()).count(units, kUnits));
  double simulated = 0;
  for (std::uint64_t number = 0; number < kUnits.size; ++number) {
    simulated += work_of(units, units[number].join, 0).look_ups;
  }
  fmt::print("Look-ups in {} units of N=20: {} by the emulated kernels, {:.0f} by this model\n\n",
             kUnits.size, emulator::activity(0).working_lane_trips, simulated);
}

}  // namespace

void model_join(const std::string& listing, const std::vector<int>& board_sizes, int samples) {
  const GenerateCosts generating(listing);
  const BucketCosts bucketing(listing);
  const MatchCosts matching(read_kernel(listing, "match_kernel"));
  fmt::print("The join on sm_90: modelled, not measured on a GPU\n\n");
  print_cost_heading("Cycles a step");
  print_cost("uniting parts", generating.product_step);
  print_cost("sifting", matching.filter);
  print_cost("4 tables", matching.call + matching.look_up[4]);
  print_cost("5 tables", matching.call + matching.look_up[5]);
  compare_with_emulator();

  const double peer_per_node = kCalibrationCycles / plain_tree_nodes(kCalibrationSize);
  fmt::print(" N  generate    bucket     match    cycles  error    ygch's   lead  time, H800\n");
  for (const int size : board_sizes) {
    const Units units(size);
    std::array<double, 3> stages{};
    double squares = 0;
    for (const SampledUnit& unit : sample_units(units, samples)) {
      const JoinWork work = work_of(units, units[unit.number].join, unit.expected_keys);
      const std::array own{generating.cycles(work), bucketing.cycles(work), matching.cycles(work)};
      for (std::size_t i = 0; i < own.size(); ++i) stages[i] += own[i] * unit.stands_for / samples;
      squares += std::pow((own[0] + own[1] + own[2]) * unit.stands_for, 2) / samples;
    }
    const double cycles = stages[0] + stages[1] + stages[2];
    const double error = std::sqrt((squares - (cycles * cycles)) / (samples - 1));
    const double peer = peer_per_node * plain_tree_nodes(size);
    fmt::print("{}{:10.2e}{:10.2e}{:10.2e}{:10.2e}{:6.0f}%{:10.2e}{:7.1f}  {}\n", size, stages[0],
               stages[1], stages[2], cycles, 100 * error / cycles, peer, peer / cycles,
               nqueens::format_duration(cycles / kCyclesPerSecond));
    static_cast<void>(std::fflush(stdout));
  }
  fmt::print("\n");
}

}  // namespace gpu_model
