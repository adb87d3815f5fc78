// Highway compiles this file once for each instruction set, and picks one at run time.
#include "host/genetic/evolve/philox_cache.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/genetic/evolve/simd_philox.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::genetic::HWY_NAMESPACE {
namespace {

/// The compiler vectorises this loop, so the rounds need not be written a second time.
HWY_FLATTEN void fill_lanes(const detail::PhiloxBlock& first, std::uint64_t seed,
                            PhiloxLanes& lanes) {
  const detail::PhiloxBlock counter = first;
  for (detail::Index lane = 0; lane < kPhiloxLanes; ++lane) {
    const detail::PhiloxBlock words =
        detail::HostPhilox::generate({counter[0], counter[1] + lane, counter[2], counter[3]}, seed);
    for (std::size_t word = 0; word < words.size(); ++word) lanes[word][lane] = words[word];
  }
}

}  // namespace
}  // namespace nqueens::genetic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::genetic {

HWY_EXPORT(fill_lanes);

void generate_lanes(const detail::PhiloxBlock& counter, std::uint64_t seed, PhiloxLanes& lanes) {
  HWY_DYNAMIC_DISPATCH(fill_lanes)(counter, seed, lanes);
}

}  // namespace nqueens::genetic
#endif
