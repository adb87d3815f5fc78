// The CPU back end beside the textbook program, in interleaved runs, as ratios of median times.
// Takes Google Benchmark's flags, and then N (default 17).
#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <cstdlib>
#include <exception>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/textbook.hpp"
#include "host/formats/numbers.hpp"
#include "host/machine/simd.hpp"
#include "nqueens/nqueens.hpp"

namespace bench {
namespace {

using nqueens::Uint128;

constexpr int kLargeBoard = 27;

class MedianReporter final : public benchmark::ConsoleReporter {
 public:
  MedianReporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "median" || run.repetitions == 1) {
        seconds_[run.run_name.function_name] = run.GetAdjustedRealTime();
      }
    }
    ConsoleReporter::ReportRuns(runs);
  }

  void print_ratio(const std::string& what, const std::string& slow, const std::string& fast,
                   double work_ratio = 1) const {
    if (!seconds_.contains(slow) || !seconds_.contains(fast)) return;
    fmt::print("{:<46}{:>6.2f}\n", what, work_ratio * seconds_.at(slow) / seconds_.at(fast));
  }

 private:
  std::map<std::string, double> seconds_;
};

Uint128 count_on(int threads, int size) {
  return nqueens::count(size, {.resources = {nqueens::Backend::cpu, threads}}).total;
}

/// Every run must give the same count.
void add(const std::string& name, const std::function<Uint128()>& count) {
  const auto timed = [name, count](benchmark::State& state) {
    static std::optional<Uint128> first;
    while (state.KeepRunning()) {
      const Uint128 total = count();
      if (total != first.value_or(total)) throw std::runtime_error(name + " disagrees");
      first = total;
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), timed)
      ->Iterations(1)
      ->UseRealTime()
      ->Unit(benchmark::kSecond);
}

void add_benchmarks(int size) {
  add("textbook", [=] { return textbook_count(size); });
  for (const nqueens::SimdTarget& target : nqueens::runnable_simd_targets()) {
    add(target.name, [=] {
      const nqueens::ForcedSimdTarget forced(target);
      return count_on(1, size);
    });
  }
  add("two_threads", [=] { return count_on(2, size); });
  // Two counts that share nothing show what the machine lets any two threads gain.
  add("side_by_side", [=] {
    auto other = std::async(std::launch::async, count_on, 1, size);
    return (count_on(1, size) + other.get()) / 2;
  });
}

void print_start_of_large_count() {
  std::stop_source stop;
  nqueens::CountOptions options;
  options.control.stop = stop.get_token();
  options.control.on_progress = [&](const nqueens::Progress& progress) {
    if (progress.units_done > 0) stop.request_stop();
  };
  const nqueens::CountResult result = nqueens::count(kLargeBoard, options);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("N={}: first units done within {:.2f} s; peak memory {} MB\n", kLargeBoard,
             result.seconds, usage.ru_maxrss / 1024);
}

void run(std::vector<char*> arguments) {
  std::vector<std::string> defaults{"--benchmark_repetitions=5",
                                    "--benchmark_enable_random_interleaving=true",
                                    "--benchmark_display_aggregates_only=true"};
  for (std::string& flag : defaults) arguments.insert(arguments.begin() + 1, flag.data());
  int left = static_cast<int>(arguments.size());
  benchmark::Initialize(&left, arguments.data());
  const int size = left > 1 ? nqueens::parse_in_range("N", arguments[1], 8, 20) : 17;

  add_benchmarks(size);
  MedianReporter medians;
  benchmark::RunSpecifiedBenchmarks(&medians);
  fmt::print("\nN={}, ratios of median times\n", size);
  for (const nqueens::SimdTarget& target : nqueens::runnable_simd_targets()) {
    medians.print_ratio("One thread, " + target.name + ", over the textbook", "textbook",
                        target.name);
  }
  const std::string one_thread = nqueens::cpu_info().simd_target;
  medians.print_ratio("Two threads over one", one_thread, "two_threads");
  medians.print_ratio("The machine's ceiling for two threads", one_thread, "side_by_side", 2);
  print_start_of_large_count();
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    bench::run({argv, argv + argc});
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "cpu-bench: %s\n", error.what()));
    return EXIT_FAILURE;
  }
}
