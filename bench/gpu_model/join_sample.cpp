#include "bench/gpu_model/join_sample.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "host/engines/join/size_estimate.hpp"
#include "nqueens/detail/bits.hpp"

namespace gpu_model {

using nqueens::detail::Mask;
using nqueens::join::estimate_fillings;
using nqueens::join::kCostPower;
using nqueens::join::random_bit_of;

std::vector<SampledUnit> sample_units(const nqueens::join::Units& units, int samples) {
  // The sample is drawn from the first units, which the permuted numbering makes a fair selection.
  constexpr std::uint64_t kCandidateUnits = 4000;
  constexpr double kMinShareOfMean = 0.1;
  std::mt19937 random(units.board_size());
  std::vector<double> costs;
  std::vector<double> longer;
  double mean = 0;
  for (std::uint64_t number = 0; number < kCandidateUnits; ++number) {
    const auto [top, bottom] = units[number].join.halves;
    const double tops = estimate_fillings(top, units.row_sets(), random);
    const double bottoms = estimate_fillings(bottom, units.row_sets(), random);
    costs.push_back(std::pow(tops * bottoms, kCostPower));
    longer.push_back(std::max(tops, bottoms));
    mean += costs.back() / kCandidateUnits;
  }
  // Raise every cost a little, so that a unit whose estimate is far too low can still be drawn.
  for (double& cost : costs) cost += kMinShareOfMean * mean;
  mean *= 1 + kMinShareOfMean;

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
