// The Mann-Whitney U test, and Holm's correction for many tests.
#pragma once

#include <span>
#include <vector>

namespace nqueens::sweeping {

struct RankTest {
  double p_value = 1;  ///< Two-sided.
  /// The chance that a value of the first sample is below one of the second. A tie counts half.
  double first_is_lower = 0.5;
};

/// Each sample must be in ascending order, and not empty. Values above `limit` tie with each other.
/// As in SciPy, the p-value is exact if there is no tie and a sample has at most 8 values.
/// Otherwise it is from the normal distribution, corrected for ties and for continuity.
[[nodiscard]] RankTest mann_whitney(std::span<const double> first, std::span<const double> second,
                                    double limit);

/// The adjusted p-values, in the same order.
[[nodiscard]] std::vector<double> holm(std::span<const double> p_values);

}  // namespace nqueens::sweeping
