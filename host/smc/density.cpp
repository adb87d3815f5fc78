// Each pass rescales the rows, and then one family of lines, so that each holds the queens that it
// should. This is Sinkhorn's scaling, with two more families.
#include "host/smc/density.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "host/board/rules.hpp"
#include "host/support/stop.hpp"

namespace nqueens::smc {
namespace {

constexpr int kMaxRounds = 100;
constexpr double kSquaresToVisit = 4e8;
/// A board with more rows than this starts from the density of one this tall.
constexpr int kCoarseRows = 200;

/// On a board with forced queens, a factor would otherwise leave a float's range.
float bounded(float factor) { return std::clamp(factor, 1e-6F, 1e6F); }

/// In eight parts, so that it vectorises.
float sum_of(const std::vector<float>& values) {
  std::array<float, 8> parts{};
  for (std::size_t first = 0; first < values.size(); first += parts.size()) {
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i] += values[first + i];
  }
  return std::accumulate(parts.begin(), parts.end(), 0.0F);
}

/// Stretches one family's factors over another number of lines.
void stretch(const float* from, int from_count, float* to, int count) {
  for (int i = 0; i < count; ++i) {
    const double at = ((i + 0.5) * from_count / count) - 0.5;
    const int below = std::clamp(static_cast<int>(at), 0, from_count - 2);
    to[i] = bounded(static_cast<float>(std::lerp(from[below], from[below + 1], at - below)));
  }
}

void start_from_coarse(const Squares& squares, Density& density, const std::stop_token& stop) {
  const Guide& fine = squares.sizes;
  const auto scaled = [&](int size) { return size * kCoarseRows / fine.rows; };
  const Squares small(
      checked({kCoarseRows, scaled(squares.columns), std::max(1, scaled(squares.queens()))}), stop);
  const std::vector<float> factors = fit_density(small, stop).of_line;
  const int diagonals = fine.rows + squares.columns - 1;
  const int coarse_diagonals = kCoarseRows + small.columns - 1;
  stretch(factors.data(), small.columns, density.of_line.data(), squares.columns);
  stretch(&factors[small.sizes.rising(0)], coarse_diagonals, &density.of_line[fine.rising(0)],
          diagonals);
  stretch(&factors[small.sizes.falling(kCoarseRows - 1)], coarse_diagonals,
          &density.of_line[fine.falling(fine.rows - 1)], diagonals);
}

enum class Family : std::uint8_t { rising, falling, columns };

void rescale(const Squares& squares, Family family, Density& density, const std::stop_token& stop) {
  const Guide& sizes = squares.sizes;
  const float share = static_cast<float>(squares.queens()) / static_cast<float>(sizes.steps);
  std::vector<float> chances(sizes.stride);
  std::vector<float> queens(sizes.lines());
  for (int step = 0; step < sizes.steps; ++step) {
    throw_if_stopped(stop);
    chances_in_row(squares, density, step, chances);
    const float before = density.of_step[step];
    density.of_step[step] = bounded(before * share / sum_of(chances));
    const float change = density.of_step[step] / before;
    const int row = squares.row_of_step[step];
    const std::array firsts{sizes.rising(row), sizes.falling(row), 0};
    float* own = &queens[firsts.at(static_cast<std::size_t>(family))];
    for (int column = 0; column < sizes.stride; ++column) own[column] += change * chances[column];
  }
  const bool may_be_free = family != Family::columns || squares.spare_columns > 0;
  for (std::size_t line = 0; line < queens.size(); ++line) {
    float& factor = density.of_line[line];
    if (queens[line] > 0) factor = bounded(factor / (queens[line] + (may_be_free ? factor : 0)));
  }
}

}  // namespace

void chances_in_row(const Squares& squares, const Density& density, int step,
                    std::vector<float>& chances) {
  const int row = squares.row_of_step[step];
  const std::uint8_t* open = squares.row(step);
  const float* columns = density.of_line.data();
  const float* rising = columns + squares.sizes.rising(row);
  const float* falling = columns + squares.sizes.falling(row);
  const float own = density.of_step[step];
  float* __restrict out = chances.data();
  for (int i = 0, end = squares.sizes.stride; i < end; ++i)
    out[i] = static_cast<float>(open[i]) * own * columns[i] * rising[i] * falling[i];
}

Density fit_density(const Squares& squares, const std::stop_token& stop) {
  const Guide& sizes = squares.sizes;
  Density density{std::vector(sizes.steps, 1.0F / static_cast<float>(squares.columns)),
                  std::vector(sizes.lines(), 1.0F)};
  if (sizes.steps > 2 * kCoarseRows && !squares.has_fixed_queens)
    start_from_coarse(squares, density, stop);
  const auto rounds = static_cast<int>(std::clamp<double>(
      kSquaresToVisit / static_cast<double>(squares.weights.size() + 1) / 3, 1, kMaxRounds));
  for (int round = 0; round < rounds; ++round) {
    for (const Family family : {Family::rising, Family::falling, Family::columns})
      rescale(squares, family, density, stop);
  }
  return density;
}

}  // namespace nqueens::smc
