// nqueens bench: times the CPU and the GPUs, or compares two saved results.
#include <fmt/format.h>

#include <memory>

#include "host/apps/cli/bench_flags.hpp"
#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/diagnose/bench/files.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "nqueens/bench.hpp"

namespace nqueens::cli {
namespace {

Exit run_comparison(const BenchFlags& flags) {
  if (flags.compared.size() != 2) {
    throw InputError(
        fmt::format("--compare takes two files from 'bench --json' or 'bench --out', "
                    "not {}",
                    flags.compared.size()));
  }
  if (flags.quick || flags.directory || flags.time_limit || flags.resources.backend ||
      flags.resources.threads || flags.resources.devices) {
    throw InputError("--compare times nothing, so it takes only --json and --quiet");
  }
  const BenchResult a = read_bench(flags.compared[0]);
  const BenchResult b = read_bench(flags.compared[1]);
  print_result(flags.output.json ? benchmarking::comparison_json(a, b)
                                 : benchmarking::comparison_table(a, b));
  return Exit::done;
}

Exit run_bench(const BenchFlags& flags) {
  if (!flags.compared.empty()) return run_comparison(flags);
  BenchOptions options = flags.parse();
  Terminal terminal("jobs", flags.output.quiet, options.time_limit_seconds);
  options.control = terminal.control();
  // If the folder cannot be used, fail now rather than after minutes of work.
  if (flags.directory) benchmarking::prepare_folder(*flags.directory);
  const BenchResult result = bench(options);
  terminal.erase_progress();
  print_result(flags.output.json ? benchmarking::json(result) : benchmarking::table(result));
  if (flags.directory && !result.measurements.empty()) {
    save_bench(result, *flags.directory, options.control);
    options.control.note(fmt::format("saved in '{}'", *flags.directory));
  }
  if (!result.complete) options.control.note("stopped before the end");
  return result.complete ? Exit::done : Exit::stopped;
}

}  // namespace

Command bench_command() {
  constexpr const char* kExamples = R"(
  nqueens bench --quick
  nqueens bench --out results
  nqueens bench --compare laptop.json results/bench.json)";
  Command command{"bench", "Time the CPU beside the GPUs", kExamples};
  const auto flags = std::make_shared<BenchFlags>();
  flags->add_to(command);
  command.run = [flags] { return run_bench(*flags); };
  return command;
}

}  // namespace nqueens::cli
