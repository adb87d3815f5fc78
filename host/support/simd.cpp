#include "host/support/simd.hpp"

#include <hwy/targets.h>

namespace nqueens {
namespace {

std::string simd_target_name(std::int64_t target) {
  if (target == HWY_AVX3) return "AVX-512";
  if (target == HWY_SCALAR || target == HWY_EMU128) return "portable";
  return hwy::TargetName(target);
}

std::vector<SimdTarget> list_simd_targets(std::int64_t targets) {
  std::vector<SimdTarget> listed;
  for (; targets != 0; targets &= targets - 1) {
    const std::int64_t best = targets & -targets;
    listed.push_back({best, simd_target_name(best)});
  }
  return listed;
}

}  // namespace

std::vector<SimdTarget> built_simd_targets() { return list_simd_targets(HWY_TARGETS); }

std::vector<SimdTarget> runnable_simd_targets() {
  return list_simd_targets(HWY_TARGETS & HWY_SUPPORTED_TARGETS);
}

ForcedSimdTarget::ForcedSimdTarget(const SimdTarget& target) {
  hwy::SetSupportedTargetsForTest(target.id);
}

ForcedSimdTarget::~ForcedSimdTarget() { hwy::SetSupportedTargetsForTest(0); }

}  // namespace nqueens
