// Times the join and the backtrack engine on one CPU thread. Large boards are timed on a sample.
#include <fmt/format.h>

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/medians.hpp"
#include "bench/textbook.hpp"
#include "host/engines/table.hpp"

namespace bench {
namespace {

using nqueens::Engine;

/// For each engine, a value of k means that 1/k of the board's units are timed.
struct Sampling {
  std::uint64_t join;
  std::uint64_t backtrack;
};

const std::map<int, Sampling>& boards() {
  static const std::map<int, Sampling> kBoards{{15, {1, 1}},      {16, {1, 1}},     {17, {1, 1}},
                                               {18, {1, 4}},      {19, {8, 32}},    {20, {32, 128}},
                                               {21, {256, 1024}}, {22, {512, 8192}}};
  return kBoards;
}

std::string name_of(Engine engine, int size) {
  return fmt::format("{}_{}", to_string(engine), size);
}

void add_count(Engine engine, int size, std::uint64_t one_in) {
  add_job(name_of(engine, size), [=] {
    const nqueens::CountOptions options;
    const auto counter = make_engine(nqueens::Board::square(size), engine, options);
    const nqueens::Uint128 total = counter->cpu_counter(1)({0, counter->units() / one_in}, {});
    // Whole counts of one board must agree between the engines.
    static std::map<int, nqueens::Uint128> first;
    if (one_in == 1 && total != first.emplace(size, total).first->second) {
      throw std::runtime_error(name_of(engine, size) + " disagrees");
    }
  });
}

void run(const std::vector<std::string>& /*arguments*/) {
  add_job("textbook", [] { static_cast<void>(textbook_count(kStandardBoard)); });
  for (const auto& [size, one_in] : boards()) {
    add_count(Engine::join, size, one_in.join);
    add_count(Engine::backtrack, size, one_in.backtrack);
  }
  const Medians medians = run_jobs();
  // The table needs every job, and a filter may have left some out.
  if (medians.size() <= 2 * boards().size()) return;

  fmt::print("\n N   join, s  on a standard core  backtrack over join\n");
  for (const auto& [size, one_in] : boards()) {
    const double join = medians.at(name_of(Engine::join, size)) * static_cast<double>(one_in.join);
    const double backtrack =
        medians.at(name_of(Engine::backtrack, size)) * static_cast<double>(one_in.backtrack);
    fmt::print("{}{:10.3g}{:20.3g}{:21.2f}\n", size, join,
               join * kStandardSeconds / medians.at("textbook"), backtrack / join);
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_program(argc, argv, bench::run); }
