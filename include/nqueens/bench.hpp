// Times the same work on one CPU thread, on all of them, and on the GPUs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens {

inline constexpr int kMaxBenchRepeats = 100;
inline constexpr std::size_t kMaxBenchSizes = 32;

/// Choosing jobs, sizes, repeats or scaling lifts the limit on the bench's length.
struct BenchOptions {
  bool quick = false;  ///< Take under 30 seconds, instead of under five minutes.
  std::optional<double> time_limit_seconds{};
  Resources resources{};  ///< The CPU is timed whatever the back end.
  Control control{};
  std::vector<std::string> only{};     ///< The jobs, such as "count-colour". By default, all.
  std::vector<std::uint64_t> sizes{};  ///< Each job is timed at those of them that it takes.
  std::optional<int> repeats{};        ///< The timed runs of each figure.
  /// One of `BuildInfo::simd_targets`. The whole process uses it until the bench ends.
  std::optional<std::string> simd{};
  /// Also time 2, 4, 8 and so on threads, and GPUs. By default, each job then has one large size.
  bool scaling = false;
};

/// Where a job's time on GPUs goes.
struct GpuSeconds {
  double start_up = 0;  ///< Paid once, and not part of a job's time.
  double transfers = 0;
  double kernels = 0;
};

/// Times are per job. A job is a whole count, one generation, or the like.
struct Timing {
  double seconds = 0;  ///< The median of the runs.
  double least_seconds = 0;
  double most_seconds = 0;
  int runs = 0;
  double jobs_a_run = 1;  ///< Jobs per run. Below 1 if a sample of a count was scaled up.
  double items = 0;       ///< Per job: solutions, fitness evaluations, or the like.
  std::optional<GpuSeconds> gpu{};
  std::vector<double> run_seconds{};  ///< In the order that they ran. Format 1 has none.
  std::optional<double> joules{};     ///< Of the target's GPUs, or else of the whole CPU.

  [[nodiscard]] double items_a_second() const { return items / seconds; }
  [[nodiscard]] bool is_sampled() const { return jobs_a_run < 1; }
  /// Half the range of the runs, over their median.
  [[nodiscard]] double spread() const { return (most_seconds - least_seconds) / 2 / seconds; }
  [[nodiscard]] bool is_noisy() const { return spread() > 0.15; }
};

/// One workload, at one size, on one target.
struct Measurement {
  std::string work{};      ///< The workload, such as "count-colour" or "fitness-pairs".
  std::uint64_t size = 0;  ///< N; for generations, the population.
  std::string place{};  ///< The target: "one thread", "all threads", "GPU 0", "all GPUs", "4 GPUs".
  std::optional<Timing> timing{};
  std::string why_untimed{};  ///< Set if there is no timing.
};

/// Format 1 leaves the date, host, system, memory, revision and driver empty.
struct BenchResult {
  bool complete = false;
  bool quick = false;
  BuildInfo build{};
  CpuInfo cpu{};
  GpuList gpus{};
  std::vector<Measurement> measurements{};
  double seconds = 0;
  int threads = 0;  ///< Those of the target "all threads".
  bool scaling = false;
  std::string date{};  ///< Of its start, in UTC.
  std::string host{};
  std::string os{};
  std::uint64_t memory_bytes = 0;
};

/// Throws `InputError` or `MachineError`. A wrong answer in any timed run is a `MachineError`.
[[nodiscard]] BenchResult bench(const BenchOptions& options = {});

/// Writes bench.txt, bench.json, bench.csv and plots/. Throws `MachineError`.
void save_bench(const BenchResult& result, const std::filesystem::path& directory,
                const Control& control = {});

/// Writes only plots/. Throws `InputError` or `MachineError`.
[[nodiscard]] PlotResult plot(const BenchResult& result, const std::filesystem::path& directory,
                              const Control& control = {});

/// Reads a bench.json, or the one in a folder. "-" is stdin. Throws `InputError`.
[[nodiscard]] BenchResult read_bench(const std::filesystem::path& path);

}  // namespace nqueens
