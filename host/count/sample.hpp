// Estimates a total over all units from batches of them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "nqueens/interval.hpp"

namespace nqueens {

class Sample {
 public:
  void add(std::uint64_t units, double value) {
    batches_.push_back({static_cast<double>(units), value});
  }

  /// With the other's values scaled.
  void add(const Sample& other, double scale);

  /// Zero if the values add up to nothing.
  [[nodiscard]] double units_per_value() const;

  /// With its 95% interval. Nothing from too few batches, or if all are zero.
  [[nodiscard]] std::optional<Interval> total_for(std::uint64_t all_units) const;

 private:
  struct Batch {
    double units;
    double value;
  };

  [[nodiscard]] Batch sum() const;

  std::vector<Batch> batches_;
};

/// Takes in an independent error of that share.
[[nodiscard]] Interval widened(Interval interval, double share);

}  // namespace nqueens
