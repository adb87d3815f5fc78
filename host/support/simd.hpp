// The instruction sets that the SIMD code is compiled for. Highway picks the best at run time.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nqueens {

struct SimdTarget {
  std::int64_t id = 0;  ///< Highway's bit for the target. A lower bit is a better target.
  std::string name;
};

/// The targets compiled into this build, best first.
[[nodiscard]] std::vector<SimdTarget> built_simd_targets();

/// The built targets that this CPU supports, best first.
[[nodiscard]] std::vector<SimdTarget> runnable_simd_targets();

/// While this object exists, the whole process uses the given runnable target. For tests and
/// benchmarks.
class ForcedSimdTarget {
 public:
  explicit ForcedSimdTarget(const SimdTarget& target);
  ForcedSimdTarget(const ForcedSimdTarget&) = delete;
  ForcedSimdTarget& operator=(const ForcedSimdTarget&) = delete;
  ~ForcedSimdTarget();
};

}  // namespace nqueens
