#include "cuda/runtime/devices.hpp"
#include "host/support/simd.hpp"
#include "host/system/revision.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {

BuildInfo build_info() {
  BuildInfo info{
      NQUEENS_VERSION, cuda::built_architectures(), {}, NQUEENS_COMPILER, source_revision()};
  for (const SimdTarget& target : built_simd_targets()) info.simd_targets.push_back(target.name);
  return info;
}

}  // namespace nqueens
