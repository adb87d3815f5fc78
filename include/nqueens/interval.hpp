#pragma once

namespace nqueens {

/// An estimate, with the limits of its 95% confidence interval.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

}  // namespace nqueens
