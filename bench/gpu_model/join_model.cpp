// The join's kernels: what each piece of their code costs, times how often it runs.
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
constexpr double kBytesPerCycle = 3e12 / kCyclesPerSecond;
constexpr double kKeyBytes = sizeof(cuda::Key);
constexpr double kSectorBytes = 32;
/// A multiprocessor holds one block, which waits for about five reads in turn to begin a task.
constexpr double kIdleCyclesPerTask = 3000;

double how_many(const Code& code, const char* opcode) {
  return static_cast<double>(std::ranges::count(code, opcode, &Instruction::opcode));
}

/// Device memory comes through the same path as shared memory: two cycles for a warp's keys.
Cost cost_with_loads(const Code& code) {
  return cost_of(code) + Cost{.shared_memory = 2 * (how_many(code, "LDG") + how_many(code, "STG"))};
}

/// The first innermost loop with the most of that opcode.
Code loop_with_most(const Code& code, const char* opcode) {
  return std::ranges::max(innermost_loops(code), {},
                          [&](const Code& loop) { return how_many(loop, opcode); });
}

struct MatchCosts {
  explicit MatchCosts(const Code& kernel) {
    constexpr double kPieces = cuda::kRowBytes / 16.0;
    for (const Code& function : called_functions(kernel)) {
      const Cost piece = cost_of(loop_with_most(function, "LDS"));
      look_up.at(static_cast<std::size_t>(how_many(function, "LDS"))) =
          cost_of(function) + (piece * (kPieces - 1));
    }
    // The first store after a vote is to the queue, just before the test for a full step.
    const auto vote = std::ranges::find(kernel, "VOTE", &Instruction::opcode);
    const auto push = std::ranges::find(vote, kernel.end(), "STS", &Instruction::opcode);
    if (push == kernel.end()) throw std::runtime_error("the match kernel has no queue");
    const auto skip =
        std::find_if(push, kernel.end(), [](const auto& at) { return at.branch_target; });
    const Code calling(skip + 1,
                       std::ranges::find(kernel, skip->branch_target, &Instruction::address));
    const Code sifting = loop_around(kernel, push->address);
    const Code running = loop_around(kernel, push->address, sifting.size());
    const Code offering = loop_around(kernel, push->address, running.size());
    const Code filling = loop_around(kernel, first_of_many_stores(kernel));

    call = cost_of(calling);
    squeeze = cost_of(innermost_loops(calling).at(0));
    sift = cost_with_loads(without(sifting, calling));
    run = cost_with_loads(without(running, sifting));
    offer = cost_with_loads(without(offering, running));
    fill = cost_of(filling);
    task = cost_with_loads(
        without(without(loop_around(kernel, push->address, offering.size()), offering), filling));
  }

  static std::uint32_t first_of_many_stores(const Code& kernel) {
    constexpr std::ptrdiff_t kStretch = 40;
    for (auto at = kernel.begin(); kernel.end() - at > kStretch; ++at) {
      if (at->opcode == "STS" && how_many(Code(at, at + kStretch), "STS") > 10) return at->address;
    }
    throw std::runtime_error("the match kernel fills no tables");
  }

  [[nodiscard]] double cycles(const JoinWork& work) const {
    Cost probing = (squeeze * work.squeeze_steps) + (sift * work.sift_steps) +
                   (run * work.runs_sifted) + (offer * (work.runs_offered / kWarpLanes));
    for (std::size_t tables = 0; tables < look_up.size(); ++tables) {
      probing = probing + ((call + look_up[tables]) * work.look_up_steps[tables]);
    }
    // Building and probing do not overlap.
    const Cost building = (fill * (work.table_rows / kWarpLanes)) +
                          (task * (work.tasks * cuda::kMatchBlockThreads / kWarpLanes));
    return probing.cycles() + building.cycles() + (kIdleCyclesPerTask * work.tasks);
  }

  std::array<Cost, cuda::kMaxTables + 1> look_up{};
  Cost call, squeeze, sift, run, offer, fill, task;
};

struct GenerateCosts {
  explicit GenerateCosts(const std::string& listing)
      : part_step(cost_with_loads(read_kernel(listing, "grow_parts_kernel"))) {
    const Code counting = read_kernel(listing, "count_fillings_kernel");
    const Code writing = read_kernel(listing, "write_keys_kernel");
    meeting = cost_of(counting) + cost_of(writing);
    // The loops are unrolled. Each step reads an entry's key and its inner marks, the same for all.
    for (const Code* kernel : {&counting, &writing}) {
      const Code loop = loop_with_most(*kernel, "LDG");
      const Cost traffic{.shared_memory = how_many(loop, "LDG") + how_many(loop, "STG")};
      meeting_step = meeting_step + ((cost_of(loop) + traffic) * (2 / how_many(loop, "LDG")));
    }
  }

  [[nodiscard]] double cycles(const JoinWork& work) const {
    const Cost uniting = (meeting * work.meetings) + (meeting_step * work.meeting_steps);
    return (part_step * work.part_steps).cycles() +
           std::max(uniting.cycles(), kKeyBytes * work.keys / kBytesPerCycle);
  }

  Cost part_step, meeting, meeting_step;
};

struct BucketCosts {
  explicit BucketCosts(const std::string& listing)
      : move(read_kernel(listing, "move_keys_kernel")),
        sample(loop_with_most(read_kernel(listing, "choose_bits_kernel"), "LDG")) {}

  [[nodiscard]] double cycles(const JoinWork& work) const {
    const Code moving = loop_with_most(move, "LDG");
    const double moves = work.keys_moved / (kWarpLanes * how_many(moving, "LDG"));
    const double samples = work.splits * cuda::kBucketSamples;
    const Cost choosing = cost_of(sample) * (samples / (kWarpLanes * how_many(sample, "LDG")));
    // Each key is also read to describe its tile, and to bring it into the cache for matching.
    return std::max((cost_with_loads(moving) * moves).cycles(),
                    2 * kKeyBytes * work.keys_moved / kBytesPerCycle) +
           std::max(choosing.cycles(), kSectorBytes * samples / kBytesPerCycle) +
           (2 * kKeyBytes * work.keys / kBytesPerCycle);
  }

  Code move;
  Code sample;
};

/// The real kernels bucket by the same rules, but draw other samples.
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
  print_cost("uniting parts", generating.meeting_step);
  print_cost("sifting", matching.sift);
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
