// Does a larger population solve sooner? It times runs at N=64 on all threads, with 100 to ten
// million boards, and draws the medians into the folder that it is given.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "bench/medians.hpp"
#include "host/genetic/sweep/statistics.hpp"
#include "host/io/plot/gnuplot.hpp"
#include "host/support/numbers.hpp"
#include "nqueens/nqueens.hpp"

namespace bench {
namespace {

using nqueens::plotting::Mark;

constexpr int kQueens = 64;
constexpr double kMaxSecondsEach = 90;

struct Setting {
  const char* label;
  std::uint64_t tournament;
  std::uint64_t island_size;  ///< 0 for one island.
};

constexpr std::array kSettings{Setting{"tournament 2", 2, 0}, Setting{"tournament 5", 5, 0},
                               Setting{"tournament 100", 100, 0},
                               Setting{"islands of 100, tournament 5", 5, 100}};

/// The median and the quartiles.
Mark summary(double x, std::vector<double> values) {
  std::ranges::sort(values);
  return {x, nqueens::sweeping::quantile(values, 0.5), nqueens::sweeping::quantile(values, 0.25),
          nqueens::sweeping::quantile(values, 0.75)};
}

/// The generations and the seconds. A run that is not solved in time counts as infinite.
std::array<Mark, 2> measure(const Setting& setting, int digits) {
  constexpr std::array kRuns{101, 51, 21, 7, 3, 1};
  const auto boards = static_cast<std::uint64_t>(std::llround(std::pow(10, digits)));
  const std::uint64_t population = setting.island_size > 0 ? setting.island_size : boards;
  std::vector<double> generations;
  std::vector<double> seconds;
  for (int seed = 0; seed < kRuns.at(digits - 2); ++seed) {
    const nqueens::EvolveResult run = nqueens::evolve(
        kQueens,
        {.scale = {.population = population, .tournament = setting.tournament, .generations = 2000},
         .seed = static_cast<std::uint64_t>(seed),
         .islands = boards / population,
         .time_limit_seconds = kMaxSecondsEach});
    const double miss = run.best_conflicts == 0 ? 0 : std::numeric_limits<double>::infinity();
    generations.push_back(static_cast<double>(run.generation) + miss);
    seconds.push_back(run.seconds + miss);
  }
  return {summary(digits, generations), summary(digits, seconds)};
}

void run(const std::vector<std::string>& arguments) {
  using namespace nqueens::plotting;
  Figure figure{"population",
                "Time to one solution, N=64",
                "Medians and quartiles",
                {{"", "Boards in all", "Generations", Style::log_curves},
                 {"", "Boards in all", "Seconds", Style::log_curves}},
                true};
  figure.panels[0].ceiling = 2000;
  figure.panels[1].ceiling = kMaxSecondsEach;
  for (const Setting& setting : kSettings) {
    for (Panel& panel : figure.panels) panel.series.push_back({setting.label});
    for (int digits = 2; digits <= 7; ++digits) {
      const std::array<Mark, 2> marks = measure(setting, digits);
      fmt::print("{}, 1e{} boards: {} generations, {:.3g} s\n", setting.label, digits, marks[0].y,
                 marks[1].y);
      figure.panels[1].series.back().marks.push_back(marks[1]);
      // It ran out of time, which says nothing of the generations that it needs.
      if (std::isinf(marks[1].y)) break;
      figure.panels[0].series.back().marks.push_back(marks[0]);
    }
  }
  for (Panel& panel : figure.panels) {
    for (int digits = 2; digits <= 7; ++digits)
      panel.ticks.push_back(
          {static_cast<double>(digits), nqueens::format_quantity(std::pow(10, digits))});
  }
  static_cast<void>(draw({&figure, 1}, arguments.empty() ? "." : arguments[0], {}));
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_program(argc, argv, bench::run); }
