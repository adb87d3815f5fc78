#pragma once

namespace nqueens {

struct Interval {
  double value = 0;
  double low = 0;  ///< 95% confidence.
  double high = 0;
};

}  // namespace nqueens
