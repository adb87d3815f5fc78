#include "bench/gpu_model/join_sample.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "nqueens/detail/bits.hpp"

namespace gpu_model {
namespace {

using nqueens::detail::Half;
using nqueens::detail::Marks;
using nqueens::detail::Mask;

Mask random_bit_of(Mask bits, std::mt19937& random) {
  for (auto skipped = random() % std::popcount(bits); skipped > 0; --skipped) bits &= bits - 1;
  return bits & (0 - bits);
}

double descend(const Half& half, Mask first_rows, std::mt19937& random) {
  std::array<Mask, 2> free_rows{first_rows,
                                half.other_rows(static_cast<std::uint16_t>(first_rows))};
  Marks taken;
  double ways = half.sets();
  for (int slot = 0; slot < half.rows; ++slot) {
    const Half::Column column = half.columns[slot];
    Mask& rows = free_rows[slot < half.first_part ? 0 : 1];
    Mask fitting = 0;
    for (Mask left = rows & column.open; left != 0; left &= left - 1) {
      if (!half.square(std::countr_zero(left), column).clashes(taken)) fitting |= left & (0 - left);
    }
    if (fitting == 0) return 0;
    ways *= std::popcount(fitting);
    const Mask row = random_bit_of(fitting, random);
    rows ^= row;
    taken = taken | half.square(std::countr_zero(row), column);
  }
  return ways;
}

double expected_fillings(const nqueens::join::Units& units, const Half& half,
                         std::mt19937& random) {
  constexpr int kDescents = 600;
  const auto sets = units.row_sets().of_size(half.first_part);
  double total = 0;
  for (int i = 0; i < kDescents; ++i) total += descend(half, sets[random() % half.sets()], random);
  return total / kDescents;
}

}  // namespace

std::vector<SampledUnit> sample_units(const nqueens::join::Units& units, int samples) {
  constexpr std::uint64_t kFrame = 4000;
  constexpr double kCostPower = 0.75;
  constexpr double kLeastShareOfMean = 0.1;
  std::mt19937 random(units.board_size());
  std::vector<double> costs;
  std::vector<double> longer;
  double mean = 0;
  for (std::uint64_t number = 0; number < kFrame; ++number) {
    const auto [top, bottom] = units[number].join.halves;
    const double tops = expected_fillings(units, top, random);
    const double bottoms = expected_fillings(units, bottom, random);
    costs.push_back(std::pow(tops * bottoms, kCostPower));
    longer.push_back(std::max(tops, bottoms));
    mean += costs.back() / kFrame;
  }
  // A unit whose guess is far too low must still have a fair chance.
  for (double& cost : costs) cost += kLeastShareOfMean * mean;
  mean *= 1 + kLeastShareOfMean;

  std::discrete_distribution<std::uint64_t> draw(costs.begin(), costs.end());
  std::vector<SampledUnit> sampled;
  for (int i = 0; i < samples; ++i) {
    const std::uint64_t number = draw(random);
    sampled.push_back(
        {number, static_cast<double>(units.size()) * mean / costs[number], longer[number]});
  }
  return sampled;
}

double plain_tree_nodes(int board_size) {
  constexpr int kDescents = 500'000;
  std::mt19937 random(board_size);
  double nodes = 0;
  for (int i = 0; i < kDescents; ++i) {
    Mask free_columns = nqueens::detail::low_bits(board_size);
    Mask left = 0;
    Mask right = 0;
    double ways = 1;
    while (const Mask open = free_columns & ~(left | right)) {
      nodes += ways *= std::popcount(open);
      const Mask queen = random_bit_of(open, random);
      free_columns ^= queen;
      left = (left | queen) << 1;
      right = (right | queen) >> 1;
    }
  }
  return nodes / kDescents;
}

}  // namespace gpu_model
