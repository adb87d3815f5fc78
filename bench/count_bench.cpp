// Times the backtrack engine on the CPU against the textbook program. Takes N, by default 17.
#include <fmt/format.h>

#include <functional>
#include <future>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/medians.hpp"
#include "bench/textbook.hpp"
#include "host/support/numbers.hpp"
#include "host/support/simd.hpp"
#include "nqueens/nqueens.hpp"

namespace bench {
namespace {

using nqueens::Uint128;

constexpr int kLargeBoard = 27;

Uint128 count_on(int threads, int size) {
  return nqueens::count(size, {.engine = nqueens::Engine::backtrack,
                               .resources = {nqueens::Backend::cpu, threads}})
      .total;
}

/// Every run must give the same count.
void add_count(const std::string& name, const std::function<Uint128()>& count) {
  add_job(name, [name, count] {
    static std::optional<Uint128> first;
    const Uint128 total = count();
    if (total != first.value_or(total)) throw std::runtime_error(name + " disagrees");
    first = total;
  });
}

void add_counts(int size) {
  add_count("textbook", [=] { return textbook_count(size); });
  for (const nqueens::SimdTarget& target : nqueens::runnable_simd_targets()) {
    add_count(target.name, [=] {
      const nqueens::ForcedSimdTarget forced(target);
      return count_on(1, size);
    });
  }
  add_count("two_threads", [=] { return count_on(2, size); });
  // Two independent counts at once show the most that two threads can gain on this machine.
  add_count("side_by_side", [=] {
    auto other = std::async(std::launch::async, count_on, 1, size);
    return (count_on(1, size) + other.get()) / 2;
  });
}

void print_start_of_large_count() {
  std::stop_source stop;
  nqueens::CountOptions options{.engine = nqueens::Engine::backtrack};
  options.control.stop = stop.get_token();
  options.control.on_progress = [&](const nqueens::Progress& progress) {
    if (progress.units_done > 0) stop.request_stop();
  };
  const nqueens::CountResult result = nqueens::count(kLargeBoard, options);
  fmt::print("N={}: first units done within {:.2f} s; peak memory {} MB\n", kLargeBoard,
             result.seconds, peak_megabytes());
}

void run(const std::vector<std::string>& arguments) {
  const int size = arguments.empty() ? 17 : nqueens::parse_in_range("N", arguments[0], 8, 20);
  add_counts(size);
  const Medians medians = run_jobs();
  fmt::print("\nN={}, ratios of median times\n", size);
  for (const nqueens::SimdTarget& target : nqueens::runnable_simd_targets()) {
    print_ratio(medians, "One thread, " + target.name + ", over the textbook", "textbook",
                target.name);
  }
  const std::string one_thread = nqueens::cpu_info().simd_target;
  print_ratio(medians, "Two threads over one", one_thread, "two_threads");
  print_ratio(medians, "The machine's ceiling for two threads", one_thread, "side_by_side", 2);
  print_start_of_large_count();
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_program(argc, argv, bench::run); }
