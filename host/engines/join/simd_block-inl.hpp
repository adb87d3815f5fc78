// A block of keys, a bit of a vector for each, and tables that say which of them each byte of
// another key leaves free. Compiled once for each SIMD target.
#if defined(NQUEENS_JOIN_SIMD_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_JOIN_SIMD_BLOCK_INL
#undef NQUEENS_JOIN_SIMD_BLOCK_INL
#else
#define NQUEENS_JOIN_SIMD_BLOCK_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "host/engines/join/lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// With wider rows, four tables would not fit the first-level cache.
using RowTag = hn::CappedTag<std::uint32_t, 8>;
using Row = hn::Vec<RowTag>;

inline constexpr RowTag kRowTag;
inline constexpr std::size_t kRowLanes = hn::MaxLanes(kRowTag);
inline constexpr std::size_t kBlockKeys = kRowLanes * kWordBits;

/// Counts the bits of many rows, nearly all by carry-save adders (Harley and Seal's method).
class BitCounter {
 public:
  static constexpr std::size_t kRowsAtOnce = 16;

  HWY_INLINE BitCounter() : many_(hn::Zero(kRowTag)), single_(many_) {
    for (Row& digit : digits_) digit = many_;
  }

  /// Adds `row(0)` to `row(kRowsAtOnce - 1)`.
  template <class MakeRow>
  HWY_INLINE void add_many(MakeRow row) {
    many_ = hn::Add(many_, hn::PopulationCount(carry<kDigits - 1>(row, 0)));
  }

  HWY_INLINE void add_one(Row row) { single_ = hn::Add(single_, hn::PopulationCount(row)); }

  /// Holds for fewer than 2^24 rows.
  [[nodiscard]] HWY_INLINE std::uint32_t total() const {
    Row sum = many_;
    for (int digit = kDigits - 1; digit >= 0; --digit) {
      sum = hn::Add(hn::Add(sum, sum), hn::PopulationCount(digits_[digit]));
    }
    return hn::GetLane(hn::SumOfLanes(kRowTag, hn::Add(sum, single_)));
  }

 private:
  static constexpr int kDigits = 4;

  /// Adds 2 << kDigit rows, and returns what overflows that digit.
  template <int kDigit, class MakeRow>
  HWY_INLINE Row carry(MakeRow row, std::size_t first) {
    if constexpr (kDigit < 0) {
      return row(first);
    } else {
      const Row a = carry<kDigit - 1>(row, first);
      const Row b = carry<kDigit - 1>(row, first + (1 << kDigit));
      const Row odd = hn::Xor(a, b);
      const Row carried = hn::Or(hn::And(a, b), hn::And(odd, digits_[kDigit]));
      digits_[kDigit] = hn::Xor(odd, digits_[kDigit]);
      return carried;
    }
  }

  std::array<Row, kDigits> digits_;
  Row many_;
  Row single_;
};

class Block {
 public:
  /// Probes may have only the `asked` bits, and only the first `kBytes` bytes are looked at.
  template <int kBytes>
  HWY_NOINLINE void load(List members, detail::Key asked) {
    std::array<Row, kWordBits> holders;
    for (int byte = 0; byte < kBytes; ++byte) {
      if (byte % 4 == 0) transpose(members.word(byte / 4), members.size, holders);
      fill_table(tables_[byte], byte == 0 ? present(members.size) : everyone(),
                 &holders[std::size_t{8} * (byte % 4)],
                 static_cast<unsigned>(asked >> 8 * byte & 0xFF));
    }
  }

  /// The pairs of a member and a probe that share no bit.
  template <int kBytes>
  [[nodiscard]] HWY_NOINLINE std::uint64_t count_free(List probes) const {
    constexpr std::size_t kMaxRows = std::size_t{1} << 23;
    std::uint64_t pairs = 0;
    while (probes.size > 0) {
      BitCounter counter;
      for (std::size_t rows = 0; probes.size > 0 && rows < kMaxRows; rows += kProbesAtOnce) {
        const List some = probes.first(std::min(probes.size, kProbesAtOnce));
        add_rows<kBytes>(some, counter);
        probes = probes.after(some.size);
      }
      pairs += counter.total();
    }
    return pairs;
  }

 private:
  using Table = std::array<Row, 256>;

  static constexpr std::size_t kProbesAtOnce = 64;

  /// Finding the rows with scalar instructions would cost more than reading them. So vectors first
  /// turn each byte into an offset: those of a word's even bytes side by side, and its odd ones.
  template <int kBytes>
  HWY_INLINE void add_rows(List probes, BitCounter& counter) const {
    constexpr int kRowShift = std::countr_zero(sizeof(Row));
    constexpr std::size_t kWords = (kBytes + 3) / 4;
    const Row two_offsets = hn::Set(kRowTag, 0x00FF00FFU << kRowShift);
    HWY_ALIGN std::array<std::array<std::uint32_t, kProbesAtOnce>, 2 * kWords> offsets;
    for (std::size_t at = 0; at < probes.size; at += kRowLanes) {
      for (std::size_t word = 0; word < kWords; ++word) {
        const Row keys = hn::LoadU(kRowTag, probes.word(static_cast<int>(word)) + at);
        hn::Store(hn::And(hn::ShiftLeft<kRowShift>(keys), two_offsets), kRowTag,
                  &offsets[2 * word][at]);
        hn::Store(hn::And(hn::ShiftRight<8 - kRowShift>(keys), two_offsets), kRowTag,
                  &offsets[(2 * word) + 1][at]);
      }
    }
    std::size_t at = 0;
    const auto free_members = [&](std::size_t ahead) HWY_ATTR {
      Row free = everyone();
      HWY_UNROLL(8)
      for (int byte = 0; byte < kBytes; ++byte) {
        const std::uint32_t both = offsets[(byte / 4 * 2) + (byte % 2)][at + ahead];
        free = hn::And(free, row_at(byte, byte % 4 < 2 ? both & 0xFFFF : both >> 16));
      }
      return free;
    };
    for (; at + BitCounter::kRowsAtOnce <= probes.size; at += BitCounter::kRowsAtOnce) {
      counter.add_many(free_members);
    }
    for (; at < probes.size; ++at) counter.add_one(free_members(0));
  }

  [[nodiscard]] HWY_INLINE Row row_at(int table, std::size_t offset) const {
    return *reinterpret_cast<const Row*>(reinterpret_cast<const char*>(&tables_[table]) + offset);
  }

  HWY_INLINE static Row everyone() { return hn::Set(kRowTag, ~0U); }

  /// Member `m` is bit `m / kRowLanes` of lane `m % kRowLanes`.
  HWY_INLINE static Row present(std::size_t members) {
    const std::uint64_t whole = (std::uint64_t{1} << members / kRowLanes) - 1;
    return hn::IfThenElse(hn::FirstN(kRowTag, members % kRowLanes),
                          hn::Set(kRowTag, static_cast<std::uint32_t>((2 * whole) + 1)),
                          hn::Set(kRowTag, static_cast<std::uint32_t>(whole)));
  }

  /// Row b gets the members that have bit b. Each lane is a 32 x 32 matrix of its own.
  HWY_INLINE static void transpose(const std::uint32_t* words, std::size_t members,
                                   std::array<Row, kWordBits>& rows) {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i] =
          i * kRowLanes < members ? hn::LoadU(kRowTag, words + (i * kRowLanes)) : hn::Zero(kRowTag);
    }
    swap_corners<16>(rows, 0x0000FFFF);
    swap_corners<8>(rows, 0x00FF00FF);
    swap_corners<4>(rows, 0x0F0F0F0F);
    swap_corners<2>(rows, 0x33333333);
    swap_corners<1>(rows, 0x55555555);
  }

  template <int kSide>
  HWY_INLINE static void swap_corners(std::array<Row, kWordBits>& rows, std::uint32_t lower) {
    HWY_UNROLL(16)
    for (int pair = 0; pair < kWordBits / 2; ++pair) {
      Row& upper_row = rows[pair + (pair / kSide * kSide)];
      Row& lower_row = (&upper_row)[kSide];
      const Row differing =
          hn::And(hn::Xor(hn::ShiftRight<kSide>(upper_row), lower_row), hn::Set(kRowTag, lower));
      lower_row = hn::Xor(lower_row, differing);
      upper_row = hn::Xor(upper_row, hn::ShiftLeft<kSide>(differing));
    }
  }

  /// Leaves out most of the rows that will not be `asked` for.
  HWY_INLINE static void fill_table(Table& table, Row members, const Row* holders, unsigned asked) {
    // The first eight rows stay in registers. Each later eight then come from one earlier row.
    std::array<Row, 8> first{members};
    HWY_UNROLL(8)
    for (unsigned i = 1; i < first.size(); ++i) {
      first[i] = hn::AndNot(holders[std::countr_zero(i)], first[i & (i - 1)]);
    }
    for (unsigned i = 0; i < first.size(); ++i) table[i] = first[i];
    const unsigned high_bits = asked & ~7U;
    for (unsigned high = 0; (high = (high - high_bits) & high_bits) != 0;) {
      const Row shared = hn::AndNot(holders[std::countr_zero(high)], table[high & (high - 1)]);
      HWY_UNROLL(8)
      for (unsigned i = 0; i < first.size(); ++i) (&table[high])[i] = hn::And(shared, first[i]);
    }
  }

  std::array<Table, sizeof(detail::Key)> tables_;
};

}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
