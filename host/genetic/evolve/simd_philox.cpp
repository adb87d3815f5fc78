// Highway compiles this file once for each instruction set, and picks one at run time.
#include "host/genetic/evolve/philox_table.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/genetic/evolve/simd_philox.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::genetic::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

void fill_lanes(const PhiloxBlock& first, std::uint64_t seed, Index varied, Index lanes,
                PhiloxRow* rows) {
  PhiloxBlock counter = first;
  for (Index lane = 0; lane < lanes; ++lane, ++counter[varied]) {
    const PhiloxBlock words = HostPhilox::generate(counter, seed);
    for (std::size_t word = 0; word < words.size(); ++word) rows[word][lane] = words[word];
  }
}

#else

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint64_t, 8> kWide;
constexpr hn::Repartition<std::uint32_t, decltype(kWide)> kHalves;
using Wide = hn::Vec<decltype(kWide)>;

/// Each word is the lower half of a 64-bit lane, so that a product needs no shuffle. The upper
/// halves are never used.
using Blocks = std::array<Wide, 4>;

HWY_INLINE Blocks next_round(const Blocks& blocks, Wide low_key, Wide high_key) {
  const auto times = [&](Wide words, int multiplier) HWY_ATTR {
    return hn::MulEven(hn::BitCast(kHalves, words),
                       hn::Set(kHalves, HostPhilox::kMultipliers[multiplier]));
  };
  const Wide one = times(blocks[0], 0);
  const Wide other = times(blocks[2], 1);
  return {hn::Xor(hn::ShiftRight<32>(other), hn::Xor(blocks[1], low_key)), other,
          hn::Xor(hn::ShiftRight<32>(one), hn::Xor(blocks[3], high_key)), one};
}

void fill_lanes(const PhiloxBlock& first, std::uint64_t seed, Index varied, Index lanes,
                PhiloxRow* rows) {
  const Wide evens = hn::ShiftLeft<1>(hn::Iota(kWide, 0));
  const auto blocks_from = [&](Index lane) HWY_ATTR {
    Blocks blocks;
    for (Index word = 0; word < blocks.size(); ++word) {
      blocks[word] = word == varied ? hn::Add(hn::Set(kWide, first[word] + lane), evens)
                                    : hn::Set(kWide, first[word]);
    }
    return blocks;
  };
  // Two chains of multiplications overlap: that of the even lanes, and that of the odd ones.
  constexpr auto kStep = static_cast<Index>(hn::MaxLanes(kHalves));
  for (Index lane = 0; lane < lanes; lane += kStep) {
    Blocks even = blocks_from(lane);
    Blocks odd = blocks_from(lane + 1);
    Wide low_key = hn::Set(kWide, seed);
    Wide high_key = hn::Set(kWide, seed >> 32);
    HWY_UNROLL(10)
    for (int round = 0; round < HostPhilox::kRounds; ++round) {
      even = next_round(even, low_key, high_key);
      odd = next_round(odd, low_key, high_key);
      low_key = hn::Add(low_key, hn::Set(kWide, HostPhilox::kKeySteps[0]));
      high_key = hn::Add(high_key, hn::Set(kWide, HostPhilox::kKeySteps[1]));
    }
    for (std::size_t word = 0; word < even.size(); ++word) {
      hn::StoreU(hn::OddEven(hn::BitCast(kHalves, hn::ShiftLeft<32>(odd[word])),
                             hn::BitCast(kHalves, even[word])),
                 kHalves, &rows[word][lane]);
    }
  }
}

#endif

}  // namespace
}  // namespace nqueens::genetic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::genetic {

HWY_EXPORT(fill_lanes);

void generate_lanes(const PhiloxBlock& counter, std::uint64_t seed, Index varied, Index lanes,
                    PhiloxRow* rows) {
  HWY_DYNAMIC_DISPATCH(fill_lanes)(counter, seed, varied, lanes, rows);
}

}  // namespace nqueens::genetic
#endif
