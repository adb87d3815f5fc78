// Times `sample` and `heatmap` on one thread, and finds how close `estimate` comes in the time that
// a standard core would be given.
#include <fmt/format.h>

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "bench/medians.hpp"
#include "bench/textbook.hpp"
#include "nqueens/nqueens.hpp"

namespace bench {
namespace {

template <class Options>
Options on_one_thread(Options options) {
  options.resources = {nqueens::Backend::cpu, 1};
  return options;
}

void run(const std::vector<std::string>& /*arguments*/) {
  using namespace nqueens;
  add_job("textbook", [] { static_cast<void>(textbook_count(kStandardBoard)); });
  add_job("count 18", [] { static_cast<void>(count(18, on_one_thread(CountOptions()))); });
  add_job("heatmap 18",
          [] { static_cast<void>(heatmap(Board::square(18), on_one_thread(HeatmapOptions()))); });
  for (const auto& [n, solutions] : {std::pair{20, 10'000U}, {100, 1000U}}) {
    add_job(fmt::format("sample {} --count {}", n, solutions), [n = n, solutions = solutions] {
      static_cast<void>(sample(Board::square(n), on_one_thread(SampleOptions{solutions, 1})));
    });
  }
  const Medians medians = run_jobs();
  print_ratio(medians, "\nheatmap 18 over count 18", "heatmap 18", "count 18");
  if (!medians.contains("textbook")) return;

  fmt::print("\nOn a standard core\n");
  for (const auto& [n, seconds] : {std::pair{30, 10}, {100, 10}, {1000, 10}, {10'000, 600}}) {
    const double here = seconds * medians.at("textbook") / kStandardSeconds;
    const Interval log =
        estimate(n, on_one_thread(EstimateOptions{.time_limit_seconds = here, .count_only = true}))
            .log_count;
    fmt::print("N={} in {} s: ln Q = {:.4f} +- {:.4f}, with a peak of {} MB\n", n, seconds,
               log.value, log.high - log.value, peak_megabytes());
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_program(argc, argv, bench::run); }
