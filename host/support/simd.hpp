// The instruction sets that the SIMD code is compiled for. Highway takes the best at run time.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nqueens {

struct SimdTarget {
  std::int64_t id = 0;
  std::string name;
};

/// Best first.
[[nodiscard]] std::vector<SimdTarget> built_simd_targets();

/// Those that this CPU runs, best first.
[[nodiscard]] std::vector<SimdTarget> runnable_simd_targets();

/// Makes the whole process use one runnable target while this lives, to test or time it.
class ForcedSimdTarget {
 public:
  explicit ForcedSimdTarget(const SimdTarget& target);
  ForcedSimdTarget(const ForcedSimdTarget&) = delete;
  ForcedSimdTarget& operator=(const ForcedSimdTarget&) = delete;
  ~ForcedSimdTarget();
};

}  // namespace nqueens
