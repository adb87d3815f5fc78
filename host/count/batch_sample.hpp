// Estimates a total over all units, such as seconds or solutions, from a sample of batches.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nqueens/interval.hpp"

namespace nqueens {

class BatchSample {
 public:
  void add(std::uint64_t units, double value) {
    batches_.push_back({static_cast<double>(units), value});
  }

  /// Adds the batches of `other`, with their values multiplied by `scale`.
  void add(const BatchSample& other, double scale);

  /// Units divided by value: a speed, if the values are seconds. Zero if the values sum to zero.
  [[nodiscard]] double units_per_value() const;

  /// The estimated total with its 95% confidence interval. Nothing if there are too few batches, or
  /// all their values are zero.
  [[nodiscard]] std::optional<Interval> total_for(std::uint64_t all_units) const;

 private:
  struct Batch {
    double units;
    double value;
  };

  [[nodiscard]] Batch sum() const;

  std::vector<Batch> batches_;
};

/// Widens the interval by an independent relative error of `share`, added in quadrature.
[[nodiscard]] Interval widened(Interval interval, double share);

}  // namespace nqueens
