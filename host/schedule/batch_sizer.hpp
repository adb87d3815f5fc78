// Sizes batches from the cost of earlier ones.
#pragma once

#include <algorithm>
#include <cstdint>

namespace nqueens {

/// Learns the mean cost of a unit, in any measure (seconds, say), and works out how many units add
/// up to a given cost.
class BatchSizer {
 public:
  void record(std::uint64_t units, double cost) {
    units_ += static_cast<double>(units);
    cost_ += cost;
  }

  [[nodiscard]] std::uint64_t units_for(double cost) const {
    // Units vary widely in cost, so a batch is limited to a multiple of the units seen so far.
    const double limit = kMaxGrowth * units_;
    const double units = cost_ > 0 ? std::min(limit, cost * units_ / cost_) : limit;
    return static_cast<std::uint64_t>(std::max(1.0, units));
  }

 private:
  static constexpr double kMaxGrowth = 8;

  double units_ = 0;
  double cost_ = 0;
};

}  // namespace nqueens
