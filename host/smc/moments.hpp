// The mean of independent populations' weights, and how sure it is.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "host_device/smc/weight.hpp"

namespace nqueens::smc {

inline double log_of(const Weight& weight) {
  return std::log(weight.mantissa) + (std::numbers::ln2 * static_cast<double>(weight.exponent));
}

struct Moments {
  std::uint64_t populations = 0;
  std::uint64_t with_solutions = 0;
  Weight sum;
  Weight squares;

  void add(const Weight& weight) {
    ++populations;
    if (weight.mantissa == 0) return;
    ++with_solutions;
    sum.add(weight);
    squares.add({weight.mantissa * weight.mantissa, 2 * weight.exponent});
  }

  void add(const Moments& other) {
    populations += other.populations;
    with_solutions += other.with_solutions;
    sum.add(other.sum);
    squares.add(other.squares);
  }

  /// Kish's: the number of equal weights that would be worth as much.
  [[nodiscard]] double effective_size() const {
    return with_solutions == 0 ? 0 : std::exp((2 * log_of(sum)) - log_of(squares));
  }

  [[nodiscard]] double log_mean() const { return log_of(sum) - std::log(populations); }

  /// The standard error of the mean, over the mean.
  [[nodiscard]] double relative_error() const {
    const auto count = static_cast<double>(populations);
    return std::sqrt(std::max(0.0, (count / effective_size()) - 1) / (count - 1));
  }
};

}  // namespace nqueens::smc
