// Models the backtrack kernel on sm_90: what its compiled loop costs, times the trips it makes.
// docs/performance.md has the method and its limits. Nothing here is measured on a GPU.
#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>
#include <string>

#include "bench/gpu_model/cost.hpp"
#include "bench/gpu_model/sample.hpp"
#include "bench/gpu_model/sass.hpp"
#include "host/formats/numbers.hpp"

namespace gpu_model {
namespace {

// The published record (arXiv:2511.12009) at N=22: its cycles by this model, and its time.
constexpr int kRecordSize = 22;
constexpr double kRecordCycles = 4.0e13;
constexpr double kRecordSecondsOnH800 = 250;

std::string disassemble(const std::string& program) {
  // Passed through the environment, the path needs no quoting.
  setenv("NQUEENS_PROGRAM", program.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): one thread.
  // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed.
  std::FILE* pipe = popen(R"(cuobjdump -sass -arch sm_90 "$NQUEENS_PROGRAM")", "r");
  if (pipe == nullptr) throw std::runtime_error("cannot start cuobjdump");
  std::string listing;
  for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) listing += static_cast<char>(c);
  if (pclose(pipe) != 0 || listing.find("Function") == std::string::npos) {
    throw std::runtime_error(
        "cannot read sm_90 code from " + program +
        ": it must be built for sm_90, and cuobjdump and nvdisasm must be on PATH (from the CUDA "
        "Toolkit, or conda-forge's cuda-cuobjdump and cuda-nvdisasm)");
  }
  return listing;
}

/// Each trip stores one frame, and the loop stores nothing else.
double trips_in(const Code& body) {
  const auto stores = std::ranges::count(body, "STS", &Instruction::opcode);
  if (stores == 0) throw std::runtime_error("the hot loop has no stack: this is not the search");
  return static_cast<double>(stores);
}

void print_cost(const char* what, const Cost& cost) {
  fmt::print("  {:<16}{:>8.2f}{:>9.2f}{:>10.2f}{:>11.2f}{:>8.2f}\n", what, cost.issue, cost.integer,
             cost.multiply, cost.bit_count, cost.shared_memory);
}

void report(int board_size, const HotLoop& loop, const Workload& work) {
  const double share_of_body = 1 / trips_in(loop.body);
  const Cost trip = cost_of(loop.body) * share_of_body;
  const Cost overhead = cost_of(loop.overhead) * share_of_body;
  // Each detour is charged for all the slow paths, though it takes only one.
  const Cost detours = cost_of(loop.detours) * (work.warp_detours / work.warp_trips);
  const Cost all = trip + overhead + detours;
  const double cycles = all.cycles() * work.warp_trips;
  const double seconds = kRecordSecondsOnH800 * cycles / kRecordCycles;

  fmt::print("N={} on sm_90: modelled, not measured on a GPU\n\n", board_size);
  fmt::print("Cycles a trip      issue  integer  multiply  bit count  shared\n");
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
  if (board_size == kRecordSize) {
    fmt::print("Against the record      {:.1f} times fewer cycles than its {:.1e}\n",
               kRecordCycles / cycles, kRecordCycles);
  }
}

int run(int argc, char** argv) {
  int board_size = kRecordSize;
  int samples = 2000;
  std::string program = NQUEENS_PROGRAM;
  CLI::App app("Models the backtrack kernel's cost on sm_90 from its machine code.");
  app.add_option("N", board_size, "Board size")->check(CLI::Range(12, 32))->capture_default_str();
  app.add_option("--samples", samples, "Prefixes to emulate")
      ->check(CLI::Range(20, 100'000))
      ->capture_default_str();
  app.add_option("--program", program, "The build to read")->capture_default_str();
  CLI11_PARSE(app, argc, argv);
  const HotLoop loop = find_hot_loop(read_kernel(disassemble(program), "backtrack_kernel"));
  report(board_size, loop, sample_workload(board_size, samples));
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace gpu_model

int main(int argc, char** argv) {
  try {
    return gpu_model::run(argc, argv);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "gpu-model: %s\n", error.what()));
    return EXIT_FAILURE;
  }
}
