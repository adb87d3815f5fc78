// Matches probes against one block of members by table look-up. Compiled once per SIMD target.
//
// The members' keys are transposed into *bit planes*: one vector for each key bit, with one bit for
// each member. From the planes comes a table for each byte of a key. Row v of a table has a 1 for
// each member that is *free* of v, meaning that its own byte shares no bit with v. With four
// members and two-bit "bytes":
//
//   member     a  b  c  d               a b c d                a b c d
//   key       01 10 11 00     plane 0   1 0 1 0       row 00   1 1 1 1
//                             plane 1   0 1 1 0       row 01   0 1 0 1
//                                                     row 10   1 0 0 1
//                                                     row 11   0 0 0 1
//
// Each byte of a probe selects a row of its table. The AND of those rows has a 1 for each member
// that fits the probe.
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

  HWY_INLINE BitCounter() : sixteens_(hn::Zero(kRowTag)), singles_(sixteens_) {
    for (Row& digit : digits_) digit = sixteens_;
  }

  /// Adds `row(0)` to `row(kRowsAtOnce - 1)`.
  template <class MakeRow>
  HWY_INLINE void add_many(MakeRow row) {
    sixteens_ = hn::Add(sixteens_, hn::PopulationCount(carry<kDigits - 1>(row, 0)));
  }

  HWY_INLINE void add_one(Row row) { singles_ = hn::Add(singles_, hn::PopulationCount(row)); }

  /// The set bits of all the rows added. It is correct for fewer than 2^24 rows.
  [[nodiscard]] HWY_INLINE std::uint32_t total() const {
    Row sum = sixteens_;
    for (int digit = kDigits - 1; digit >= 0; --digit) {
      sum = hn::Add(hn::Add(sum, sum), hn::PopulationCount(digits_[digit]));
    }
    return hn::GetLane(hn::SumOfLanes(kRowTag, hn::Add(sum, singles_)));
  }

 private:
  static constexpr int kDigits = 4;

  /// Adds 2 << kDigit rows, from `row(first)` on, and returns the carry out of `digits_[kDigit]`.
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

  /// A four-bit counter for each bit position of a row: `digits_[d]` has the bits worth 2^d.
  std::array<Row, kDigits> digits_;
  Row sixteens_;  ///< Per lane, the carries out of those counters, each worth 16.
  Row singles_;   ///< Per lane, the bits from `add_one`.
};

class MemberBlock {
 public:
  /// Builds the tables for the first `kBytes` bytes of the keys. In those bytes, probes must have
  /// no bit outside `probe_bits`.
  template <int kBytes>
  HWY_NOINLINE void load(ListView members, detail::Key probe_bits) {
    std::array<Row, kWordBits> planes;
    for (int byte = 0; byte < kBytes; ++byte) {
      if (byte % 4 == 0) transpose(members.word(byte / 4), members.size, planes);
      fill_table(tables_[byte], byte == 0 ? present(members.size) : all_ones(),
                 &planes[std::size_t{8} * (byte % 4)],
                 static_cast<unsigned>(probe_bits >> 8 * byte & 0xFF));
    }
  }

  /// Counts the pairs of a member and a probe that share no bit.
  template <int kBytes>
  [[nodiscard]] HWY_NOINLINE std::uint64_t count_free(ListView probes) const {
    constexpr std::size_t kMaxRows = std::size_t{1} << 23;
    std::uint64_t pairs = 0;
    while (probes.size > 0) {
      BitCounter counter;
      for (std::size_t rows = 0; probes.size > 0 && rows < kMaxRows; rows += kProbesAtOnce) {
        const ListView some = probes.first(std::min(probes.size, kProbesAtOnce));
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

  /// Computing row addresses with scalar instructions would cost more than reading the rows. So
  /// vector instructions first turn each key word into two words of 16-bit byte offsets:
  ///
  ///   key word    [  b3  |  b2  |  b1  |  b0  ]
  ///   offsets[0]  [   b2 x size |   b0 x size ]    size = sizeof(Row)
  ///   offsets[1]  [   b3 x size |   b1 x size ]
  template <int kBytes>
  HWY_INLINE void add_rows(ListView probes, BitCounter& counter) const {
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
      Row free = all_ones();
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

  HWY_INLINE static Row all_ones() { return hn::Set(kRowTag, ~0U); }

  /// A row with a 1 for each member that exists.
  /// Member `m` is bit `m / kRowLanes` of lane `m % kRowLanes`.
  HWY_INLINE static Row present(std::size_t members) {
    const std::uint64_t whole = (std::uint64_t{1} << members / kRowLanes) - 1;
    return hn::IfThenElse(hn::FirstN(kRowTag, members % kRowLanes),
                          hn::Set(kRowTag, static_cast<std::uint32_t>((2 * whole) + 1)),
                          hn::Set(kRowTag, static_cast<std::uint32_t>(whole)));
  }

  /// Makes `rows[b]` the plane of bit b. Each lane is transposed as a 32 x 32 bit matrix of its
  /// own.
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

  /// One step of the transposition. In each square of 2 x 2 blocks, `kSide` bits to a side, it
  /// swaps the two blocks that are off the diagonal:
  ///
  ///   A B  ->  A C
  ///   C D      B D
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

  /// Row v is `members` less the planes of v's bits. A row is skipped if it has one of bits 3 to 7
  /// that is not in `probe_bits`, since no probe will read it.
  HWY_INLINE static void fill_table(Table& table, Row members, const Row* planes,
                                    unsigned probe_bits) {
    // Rows 0 to 7 stay in registers. Each later group of eight is those rows ANDed with one mask,
    // which comes from an earlier row.
    std::array<Row, 8> first{members};
    HWY_UNROLL(8)
    for (unsigned i = 1; i < first.size(); ++i) {
      first[i] = hn::AndNot(planes[std::countr_zero(i)], first[i & (i - 1)]);
    }
    for (unsigned i = 0; i < first.size(); ++i) table[i] = first[i];
    const unsigned high_bits = probe_bits & ~7U;
    // Steps through the non-empty subsets of `high_bits` in increasing order.
    for (unsigned high = 0; (high = (high - high_bits) & high_bits) != 0;) {
      const Row shared = hn::AndNot(planes[std::countr_zero(high)], table[high & (high - 1)]);
      HWY_UNROLL(8)
      for (unsigned i = 0; i < first.size(); ++i) (&table[high])[i] = hn::And(shared, first[i]);
    }
  }

  std::array<Table, sizeof(detail::Key)> tables_;
};

}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
