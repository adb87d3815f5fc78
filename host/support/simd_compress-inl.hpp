// Stream compaction: `KeptLanes` selects lanes once, and then moves those lanes of any number of
// vectors to the front. Compiled once for each SIMD target.
//
//   kept = KeptLanes::where_nonzero({0, 7, 0, 9})
//   kept.count() is 2, and kept.pack({a, b, c, d}) is {b, d, unspecified, unspecified}
#if defined(NQUEENS_SIMD_COMPRESS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SIMD_COMPRESS_INL
#undef NQUEENS_SIMD_COMPRESS_INL
#else
#define NQUEENS_SIMD_COMPRESS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace nqueens::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint32_t>;
using Vector = hn::Vec<Tag>;

inline constexpr Tag kTag;
inline constexpr std::size_t kLanes = hn::MaxLanes(kTag);

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

/// The AVX-512 version, which uses the compress instruction.
template <class Word>
class KeptWords {
  using Words = hn::ScalableTag<Word>;
  using Values = hn::Vec<Words>;

 public:
  HWY_INLINE static KeptWords where_nonzero(Values v) {
    return KeptWords(hn::Ne(v, hn::Zero(Words())));
  }

  /// Highway's `Compress` zeroes the other lanes, and on Zen 4 that form has a false dependency on
  /// the destination register.
  [[nodiscard]] HWY_INLINE Values pack(Values values) const {
    if constexpr (sizeof(Word) == 4) {
      return Values{_mm512_mask_compress_epi32(values.raw, kept_.raw, values.raw)};
    } else {
      return Values{_mm512_mask_compress_epi64(values.raw, kept_.raw, values.raw)};
    }
  }
  [[nodiscard]] HWY_INLINE std::size_t count() const { return hn::CountTrue(Words(), kept_); }

 private:
  HWY_INLINE explicit KeptWords(hn::Mask<Words> kept) : kept_(kept) {}

  hn::Mask<Words> kept_;
};

#else

/// For each bit mask of the zero lanes, the indices of the lanes to keep and their number. With
/// four lanes and mask 0b0101, the order is {1, 3}.
template <class Word>
struct alignas(64) PackingTable {
  using Index = std::make_signed_t<Word>;

  static constexpr std::size_t kWords = hn::MaxLanes(hn::ScalableTag<Word>());
  static constexpr std::size_t kPatterns = std::size_t{1} << kWords;

  constexpr PackingTable() {
    for (std::size_t zeros = 0; zeros < kPatterns; ++zeros) {
      for (std::size_t lane = 0; lane < kWords; ++lane) {
        if ((zeros >> lane & 1) == 0) order[zeros][count[zeros]++] = static_cast<Index>(lane);
      }
    }
  }

  std::array<std::array<Index, kWords>, kPatterns> order{};
  std::array<std::uint8_t, kPatterns> count{};
};

template <class Word>
inline constexpr PackingTable<Word> kPacking;

/// The version for other targets, which looks up one shuffle and applies it to every vector.
/// Highway's `Compress` repeats the look-up per vector, and in version 1.0 copies its table on
/// every call.
template <class Word>
class KeptWords {
  using Words = hn::ScalableTag<Word>;
  using Values = hn::Vec<Words>;

 public:
  HWY_INLINE static KeptWords where_nonzero(Values v) { return KeptWords(v); }

  [[nodiscard]] HWY_INLINE Values pack(Values values) const {
    return hn::TableLookupLanes(values, order_);
  }
  [[nodiscard]] HWY_INLINE std::size_t count() const { return count_; }

 private:
  HWY_INLINE explicit KeptWords(Values values) {
    std::array<std::uint8_t, 8> zero_lanes{};
    hn::StoreMaskBits(Words(), hn::Eq(values, hn::Zero(Words())), zero_lanes.data());
    count_ = kPacking<Word>.count[zero_lanes[0]];
    order_ = hn::SetTableIndices(Words(), kPacking<Word>.order[zero_lanes[0]].data());
  }

  std::size_t count_;
  decltype(hn::SetTableIndices(Words(), kPacking<Word>.order[0].data())) order_;
};

#endif

using KeptLanes = KeptWords<std::uint32_t>;

}  // namespace nqueens::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
