// Moves the live lanes of several vectors to the front. Compiled once for each SIMD target.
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

HWY_BEFORE_NAMESPACE();
namespace nqueens::backtrack::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::uint32_t>;
using Vector = hn::Vec<Tag>;

inline constexpr Tag kTag;
inline constexpr std::size_t kLanes = hn::MaxLanes(kTag);

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

/// AVX-512 has an instruction for it.
class NonzeroLanes {
 public:
  HWY_INLINE explicit NonzeroLanes(Vector values) : nonzero_(hn::Ne(values, hn::Zero(kTag))) {}

  [[nodiscard]] HWY_INLINE Vector pack(Vector values) const {
    return hn::Compress(values, nonzero_);
  }
  [[nodiscard]] HWY_INLINE std::size_t count() const { return hn::CountTrue(kTag, nonzero_); }

 private:
  hn::Mask<Tag> nonzero_;
};

#else

/// One table look-up serves every vector. Highway's own `Compress` repeats it for each, and in
/// version 1.0 copies its table on every call.
class NonzeroLanes {
 public:
  HWY_INLINE explicit NonzeroLanes(Vector values) {
    std::array<std::uint8_t, 8> zero_lanes{};
    hn::StoreMaskBits(kTag, hn::Eq(values, hn::Zero(kTag)), zero_lanes.data());
    zero_lanes_ = zero_lanes[0];
    order_ = hn::SetTableIndices(kTag, kTable.order[zero_lanes_].data());
  }

  [[nodiscard]] HWY_INLINE Vector pack(Vector values) const {
    return hn::TableLookupLanes(values, order_);
  }
  [[nodiscard]] HWY_INLINE std::size_t count() const { return kTable.count[zero_lanes_]; }

 private:
  static constexpr std::size_t kPatterns = std::size_t{1} << kLanes;

  struct alignas(64) Table {
    std::array<std::array<std::int32_t, kLanes>, kPatterns> order;
    std::array<std::uint8_t, kPatterns> count;
  };

  static constexpr Table kTable = [] {
    Table table{};
    for (std::size_t zeros = 0; zeros < kPatterns; ++zeros) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        if ((zeros >> lane & 1) == 0)
          table.order[zeros][table.count[zeros]++] = static_cast<std::int32_t>(lane);
      }
    }
    return table;
  }();

  std::size_t zero_lanes_;
  decltype(hn::SetTableIndices(kTag, kTable.order[0].data())) order_;
};

#endif

}  // namespace nqueens::backtrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
