// Lists a half's fillings in two steps. First each part grows a column at a time, and its list for
// a set of rows is made from the previous lists for that set less one row:
//
//   list{0,2} = (list{2} with the new queen on row 0) + (list{0} with the new queen on row 2)
//
// Then each list of part 0 is combined with part 1's list for the remaining rows. Both steps test a
// vector of pairs at a time, and keep the union of each pair that does not clash.
#include "host/engines/join/simd_generate.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/engines/join/simd_generate.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "host/support/simd_compress-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)
using detail::Half;
using detail::RowSet;

/// One vector of list entries. Unless `kWide`, keys have no high word.
template <bool kWide>
struct EntryVector {
  HWY_INLINE static EntryVector load(ListView list, std::size_t at) {
    return {hn::LoadU(kTag, list.word(kLow) + at),
            kWide ? hn::LoadU(kTag, list.word(kHigh) + at) : hn::Zero(kTag),
            hn::LoadU(kTag, list.word(kInner) + at)};
  }

  HWY_INLINE static EntryVector repeat(ListView list, std::size_t at) {
    return {hn::Set(kTag, list.word(kLow)[at]), hn::Set(kTag, kWide ? list.word(kHigh)[at] : 0),
            hn::Set(kTag, list.word(kInner)[at])};
  }

  HWY_INLINE static EntryVector repeat(const detail::DiagonalMask& mask) {
    return {hn::Set(kTag, static_cast<std::uint32_t>(mask.key)),
            hn::Set(kTag, static_cast<std::uint32_t>(mask.key >> kWordBits)),
            hn::Set(kTag, mask.inner)};
  }

  /// Appends each lane's union with `other`, unless the two clash or the lane is set in `past_end`.
  template <bool kWithInner>
  HWY_INLINE void append_unions(const EntryVector& other, Vector past_end, ListView& out) const {
    const Vector clash =
        hn::Or(hn::Or(past_end, hn::And(inner, other.inner)), hn::And(low, other.low));
    const auto fit =
        KeptLanes::where_zero(kWide ? hn::Or(clash, hn::And(high, other.high)) : clash);
    hn::StoreU(fit.pack(hn::Or(low, other.low)), kTag, out.word(kLow) + out.size);
    if constexpr (kWide) {
      hn::StoreU(fit.pack(hn::Or(high, other.high)), kTag, out.word(kHigh) + out.size);
    }
    if constexpr (kWithInner) {
      hn::StoreU(fit.pack(hn::Or(inner, other.inner)), kTag, out.word(kInner) + out.size);
    }
    out.size += fit.count();
  }

  Vector low;
  Vector high;
  Vector inner;
};

template <bool kWide>
class Generator {
 public:
  Generator(const Half& half, GenerateWorkspace& workspace, const std::stop_token& stop)
      : half_(&half), workspace_(&workspace), stop_(&stop) {}

  std::optional<Fillings> run(ListView destination) {
    if (!grow_part(0) || !grow_part(1)) return std::nullopt;
    const auto sets = workspace_->row_sets->of_size(half_->first_part_size).first(half_->sets());
    const std::optional<ListView> plain = combine_parts(sets.first(half_->plain_sets), destination);
    if (!plain) return std::nullopt;
    const std::optional<ListView> tied =
        combine_parts(sets.last(half_->tied_sets), destination.after(plain->size));
    if (!tied) return std::nullopt;
    return Fillings{*plain, *tied};
  }

 private:
  using Lanes = EntryVector<kWide>;

  /// Shorter lists are finished too soon for a check of the stop token to be worth its cost.
  static constexpr std::size_t kMinEntriesToCheckStop = 1 << 16;

  /// Builds the part's lists. Returns false if they do not fit, or on a request to stop.
  bool grow_part(int part) {
    PartLists& parts = workspace_->parts[part];
    // Start from the empty set of rows, whose list has one blank entry.
    parts.extents[0] = {0, 1};
    for (const Word word : {kLow, kHigh, kInner}) *parts.buffer.all().word(word) = 0;
    const int columns = half_->part_size(part);
    for (int queens = 1; queens <= columns; ++queens) {
      auto sets = workspace_->row_sets->of_size(queens);
      // After the last column only the leading sets are needed. Part 1 needs the complements of the
      // sets of part 0, and those lead too, because complements have equal ranks.
      if (queens == columns) sets = sets.first(half_->sets());
      const Half::Column column = half_->columns[half_->part_begin(part) + queens - 1];
      if (!add_column(parts, column, sets, workspace_->parts.back())) return false;
      std::swap(parts, workspace_->parts.back());
    }
    return true;
  }

  HWY_NOINLINE bool add_column(const PartLists& before, Half::Column column,
                               std::span<const RowSet> sets, PartLists& after) const {
    std::array<Lanes, detail::kMaxHalfRows> squares;
    for (int row = 0; row < half_->rows; ++row) {
      squares[row] = Lanes::repeat(half_->square(row, column));
    }
    const ListView all_before = before.buffer.all();
    const PartLists::Extent* extents = before.extents.data();
    const std::size_t capacity = after.buffer.all().size;
    ListView out = after.buffer.all().first(0);
    for (const RowSet set : sets) {
      if (out.size > kMinEntriesToCheckStop && stop_->stop_requested()) return false;
      const std::size_t first = out.size;
      // Closed squares and empty lists are not skipped: predictable branches save more time.
      for (unsigned rows = set; rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        const PartLists::Extent extent = extents[set ^ 1U << row];
        const std::size_t size = std::size_t{column.open >> row & 1U} * extent.size;
        if (out.size + size > capacity) return false;
        std::size_t at = 0;
        do {
          Lanes::load(all_before, extent.first + at)
              .template append_unions<true>(squares[row], lanes_from(size - at), out);
        } while ((at += kLanes) < size);
      }
      after.extents[set] = {static_cast<std::uint32_t>(first),
                            static_cast<std::uint32_t>(out.size - first)};
    }
    return true;
  }

  /// For each set, pairs every entry of part 0 on those rows with every entry of part 1 on the
  /// other rows. Returns nothing if the keys do not fit.
  [[nodiscard]] HWY_NOINLINE std::optional<ListView> combine_parts(std::span<const RowSet> sets,
                                                                   ListView destination) const {
    ListView out = destination.first(0);
    for (const RowSet set : sets) {
      if (stop_->stop_requested()) break;
      ListView longer = workspace_->parts[0].on(set);
      ListView shorter = workspace_->parts[1].on(half_->other_rows(set));
      if (longer.size < shorter.size) std::swap(longer, shorter);
      for (std::size_t at = 0; at < longer.size; at += kLanes) {
        if (out.size + (kLanes * shorter.size) > destination.size) return std::nullopt;
        const Lanes lanes = Lanes::load(longer, at);
        const Vector past_end = lanes_from(longer.size - at);
        for (std::size_t other = 0; other < shorter.size; ++other) {
          lanes.template append_unions<false>(Lanes::repeat(shorter, other), past_end, out);
        }
      }
    }
    return out;
  }

  const Half* half_;
  GenerateWorkspace* workspace_;
  const std::stop_token* stop_;
};

std::optional<Fillings> generate_keys(const Half& half, detail::Key key_bits, ListView destination,
                                      GenerateWorkspace& workspace, const std::stop_token& stop) {
  return key_bits >> kWordBits != 0 ? Generator<true>(half, workspace, stop).run(destination)
                                    : Generator<false>(half, workspace, stop).run(destination);
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::join {

HWY_EXPORT(generate_keys);

std::optional<Fillings> generate(const detail::Half& half, detail::Key key_bits,
                                 ListView destination, GenerateWorkspace& workspace,
                                 const std::stop_token& stop) {
  return HWY_DYNAMIC_DISPATCH(generate_keys)(half, key_bits, destination, workspace, stop);
}

}  // namespace nqueens::join
#endif
