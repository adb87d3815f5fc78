// Times the same work on one CPU thread, on all of them, and on the GPUs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

struct BenchOptions {
  bool quick = false;  ///< Under 30 seconds, where the default takes under five minutes.
  std::optional<double> time_limit_seconds{};
  Resources resources{};  ///< The CPU is timed whatever the back end.
  Control control{};
};

struct GpuSeconds {
  double start_up = 0;  ///< Paid once, and not part of a job's time.
  double transfers = 0;
  double kernels = 0;
};

/// Times are of one job: a whole count, one scoring of a population, or one generation.
struct Timing {
  double seconds = 0;  ///< The median of the runs.
  double least_seconds = 0;
  double most_seconds = 0;
  int runs = 0;
  double jobs_a_run = 1;  ///< Below 1, a sample of a count was timed and scaled up.
  double items = 0;       ///< A job's solutions or evaluations.
  std::optional<GpuSeconds> gpu{};

  [[nodiscard]] double items_a_second() const { return items / seconds; }
};

struct Measurement {
  std::string work{};      ///< Such as "count-join", "fitness-pairs" or "generations".
  std::uint64_t size = 0;  ///< N; for generations, the population.
  std::string place{};     ///< "one thread", "all threads", "GPU 0" or "all GPUs".
  std::optional<Timing> timing{};
  std::string why_untimed{};
};

struct BenchResult {
  bool complete = false;
  bool quick = false;
  BuildInfo build{};
  CpuInfo cpu{};
  GpuList gpus{};
  std::vector<Measurement> measurements{};
  double seconds = 0;
};

/// Throws `InputError`, or `MachineError`, also if any timed answer is wrong.
[[nodiscard]] BenchResult bench(const BenchOptions& options = {});

/// Writes bench.txt, bench.json, bench.csv and plots/. Throws `MachineError`.
void save_bench(const BenchResult& result, const std::filesystem::path& directory,
                const Control& control = {});

/// Reads a bench.json. "-" is stdin. Throws `InputError`.
[[nodiscard]] BenchResult read_bench(const std::filesystem::path& path);

}  // namespace nqueens
