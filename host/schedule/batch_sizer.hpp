#pragma once

#include <algorithm>
#include <cstdint>

namespace nqueens {

/// Learns what a unit costs, in any measure, and says how many units make up a given cost.
class BatchSizer {
 public:
  void record(std::uint64_t units, double cost) {
    units_ += static_cast<double>(units);
    cost_ += cost;
  }

  [[nodiscard]] std::uint64_t units_for(double cost) const {
    // Units differ widely, so a small sample is trusted only so far.
    const double trusted = kGrowth * units_;
    const double units = cost_ > 0 ? std::min(trusted, cost * units_ / cost_) : trusted;
    return static_cast<std::uint64_t>(std::max(1.0, units));
  }

 private:
  static constexpr double kGrowth = 8;

  double units_ = 0;
  double cost_ = 0;
};

}  // namespace nqueens
