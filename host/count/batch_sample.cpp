#include "host/count/batch_sample.hpp"

#include <cmath>

namespace nqueens {
namespace {

constexpr std::size_t kMinBatches = 4;

/// Approximates Student's t for a 95% interval, to within 1% from three degrees of freedom on.
double t_quantile(double freedom) { return 1.96 + (2.4 / freedom) + (3.8 / (freedom * freedom)); }

}  // namespace

void BatchSample::add(const BatchSample& other, double scale) {
  for (const Batch& batch : other.batches_) batches_.push_back({batch.units, batch.value * scale});
}

BatchSample::Batch BatchSample::sum() const {
  Batch all{0, 0};
  for (const Batch& batch : batches_) all = {all.units + batch.units, all.value + batch.value};
  return all;
}

double BatchSample::units_per_value() const {
  const Batch all = sum();
  return all.value > 0 ? all.units / all.value : 0;
}

std::optional<Interval> BatchSample::total_for(std::uint64_t all_units) const {
  const Batch all = sum();
  if (batches_.size() < kMinBatches || !(all.value > 0)) return std::nullopt;
  const double mean = all.value / all.units;
  const auto freedom = static_cast<double>(batches_.size() - 1);
  double variance = 0;  // Of one unit's value.
  for (const Batch& batch : batches_) {
    variance += std::pow(batch.value - (mean * batch.units), 2) / batch.units / freedom;
  }
  // The finite population correction.
  const double unseen = 1 - (all.units / static_cast<double>(all_units));
  // Units' values are skewed and never negative, so the interval is symmetric on a log scale.
  const double factor =
      std::exp(t_quantile(freedom) * std::sqrt(unseen * variance / all.units) / mean);
  const double total = mean * static_cast<double>(all_units);
  return Interval{total, total / factor, total * factor};
}

Interval widened(Interval interval, double share) {
  if (!(interval.low > 0)) return interval;
  const double factor = std::exp(std::hypot(std::log(interval.value / interval.low), share));
  return {interval.value, interval.value / factor, interval.value * factor};
}

}  // namespace nqueens
