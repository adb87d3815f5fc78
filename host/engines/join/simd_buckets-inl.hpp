// Vector primitives for bucketing: estimate how common each key bit is in a list, and filter or
// partition a list by one bit. Compiled once per SIMD target.
#if defined(NQUEENS_JOIN_SIMD_BUCKETS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_JOIN_SIMD_BUCKETS_INL
#undef NQUEENS_JOIN_SIMD_BUCKETS_INL
#else
#define NQUEENS_JOIN_SIMD_BUCKETS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "host/engines/join/lists.hpp"
#include "host/support/simd_compress-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

/// For each bit of a word, the fraction of the keys that have it.
using BitFrequencies = std::array<float, kWordBits>;

/// Estimates the frequencies from about `samples` keys, read as vectors spread evenly over the
/// list.
HWY_NOINLINE inline BitFrequencies sample_frequencies(const std::uint32_t* words, std::size_t size,
                                                      std::size_t samples) {
  // Each lane counts all 32 bits at once: nibble k of `nibbles[j]` counts bit 4k + j, so it holds
  // up to 15. The nibbles are then widened to bytes and summed across lanes. That sum must stay
  // below 128, because GCC's AVX-512 code adds the lanes as signed numbers.
  constexpr std::size_t kVectorsAtOnce = std::min<std::size_t>(15, 127 / kLanes);
  const std::size_t vectors = std::max<std::size_t>(1, std::min(size, samples) / kLanes);
  const std::size_t step = size / vectors;
  std::array<std::uint32_t, kWordBits> counts{};
  for (std::size_t first = 0; first < vectors; first += kVectorsAtOnce) {
    std::array<Vector, 4> nibbles{hn::Zero(kTag), hn::Zero(kTag), hn::Zero(kTag), hn::Zero(kTag)};
    for (std::size_t i = first; i < std::min(vectors, first + kVectorsAtOnce); ++i) {
      Vector keys = hn::LoadU(kTag, words + (i * step));
      HWY_UNROLL(4)
      for (Vector& sum : nibbles) {
        sum = hn::Add(sum, hn::And(keys, hn::Set(kTag, 0x11111111U)));
        keys = hn::ShiftRight<1>(keys);
      }
    }
    HWY_UNROLL(8)
    for (int bit = 0; bit < 8; ++bit) {
      const Vector bytes = hn::And(bit < 4 ? nibbles[bit % 4] : hn::ShiftRight<4>(nibbles[bit % 4]),
                                   hn::Set(kTag, 0x0F0F0F0FU));
      const std::uint32_t sum = hn::GetLane(hn::SumOfLanes(kTag, bytes));
      for (int byte = 0; byte < 4; ++byte) counts[(8 * byte) + bit] += sum >> 8 * byte & 0xFF;
    }
  }
  BitFrequencies frequencies;
  const float per_key = 1 / static_cast<float>(vectors * kLanes);
  for (int bit = 0; bit < kWordBits; ++bit) {
    frequencies[bit] = per_key * static_cast<float>(static_cast<std::int32_t>(counts[bit]));
  }
  return frequencies;
}

/// Calls `take(at, tested, past_end)` for each vector of the list. `tested` is non-zero in the
/// lanes whose key has `bit`, and `past_end` in the lanes beyond the end of the list.
template <class Take>
HWY_INLINE void test_bit(ListView list, int bit, Take take) {
  const std::uint32_t* words = list.word(bit / kWordBits);
  const Vector mask = hn::Set(kTag, 1U << bit % kWordBits);
  std::size_t at = 0;
  for (; at + kLanes <= list.size; at += kLanes) {
    take(at, hn::And(hn::LoadU(kTag, words + at), mask), hn::Zero(kTag));
  }
  take(at, hn::And(hn::LoadU(kTag, words + at), mask), lanes_from(list.size - at));
}

/// Appends the kept lanes of the vector at `at` to `out`.
template <int kWords>
HWY_INLINE void append(const KeptLanes& kept, ListView from, std::size_t at, ListView& out) {
  HWY_UNROLL(2)
  for (int word = 0; word < kWords; ++word) {
    hn::StoreU(kept.pack(hn::LoadU(kTag, from.word(word) + at)), kTag, out.word(word) + out.size);
  }
  out.size += kept.count();
}

/// Copies the keys that lack the bit to `destination`, but only the first `kWords` words of each.
template <int kWords>
HWY_NOINLINE ListView copy_lacking(ListView list, int bit, ListView destination) {
  ListView out = destination.first(0);
  test_bit(list, bit, [&](std::size_t at, Vector tested, Vector past_end) HWY_ATTR {
    append<kWords>(KeptLanes::where_zero(hn::Or(tested, past_end)), list, at, out);
  });
  return out;
}

/// Moves the *holders*, the keys that have the bit, to the front, and returns their number. `spare`
/// must have room for the list and `kPadding` more entries.
template <int kWords>
HWY_NOINLINE std::size_t move_holders_first(ListView list, int bit, ListView spare) {
  // The last vector store runs past the end of the list, so save what is there and restore it.
  std::array<Vector, kWords> following;
  for (int word = 0; word < kWords; ++word) {
    following[word] = hn::LoadU(kTag, list.word(word) + list.size);
  }
  ListView holders = list.first(0);
  ListView others = spare.first(0);
  test_bit(list, bit, [&](std::size_t at, Vector tested, Vector past_end) HWY_ATTR {
    append<kWords>(KeptLanes::where_zero(hn::Or(tested, past_end)), list, at, others);
    append<kWords>(KeptLanes::where_nonzero(hn::AndNot(past_end, tested)), list, at, holders);
  });
  for (int word = 0; word < kWords; ++word) {
    std::copy_n(others.word(word), others.size, list.word(word) + holders.size);
    hn::StoreU(following[word], kTag, list.word(word) + list.size);
  }
  return holders.size;
}

}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
