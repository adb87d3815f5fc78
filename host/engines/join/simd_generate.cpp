// A part grows a column at a time: its list for a set of rows comes from the lists for that set
// less one row. Then each list of the first part meets the second part's list on the other rows.
// Both steps keep the unions of the pairs that do not clash, a vector at a time.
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

/// A vector of entries. Unless `kWide`, keys have no high word.
template <bool kWide>
struct Entries {
  HWY_INLINE static Entries load(List list, std::size_t at) {
    return {hn::LoadU(kTag, list.word(kLow) + at),
            kWide ? hn::LoadU(kTag, list.word(kHigh) + at) : hn::Zero(kTag),
            hn::LoadU(kTag, list.word(kInner) + at)};
  }

  HWY_INLINE static Entries repeat(List list, std::size_t at) {
    return {hn::Set(kTag, list.word(kLow)[at]), hn::Set(kTag, kWide ? list.word(kHigh)[at] : 0),
            hn::Set(kTag, list.word(kInner)[at])};
  }

  HWY_INLINE static Entries repeat(const detail::Marks& marks) {
    return {hn::Set(kTag, static_cast<std::uint32_t>(marks.key)),
            hn::Set(kTag, static_cast<std::uint32_t>(marks.key >> kWordBits)),
            hn::Set(kTag, marks.inner)};
  }

  /// Appends the unions that do not clash, of the lanes that are zero in `past_end`.
  template <bool kWithInner>
  HWY_INLINE void append_unions(const Entries& other, Vector past_end, List& out) const {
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
  Generator(const Half& half, GenerateSpace& space, const std::stop_token& stop)
      : half_(&half), space_(&space), stop_(&stop) {}

  std::optional<Fillings> run(List room) {
    if (!grow_part(0) || !grow_part(1)) return std::nullopt;
    const auto sets = space_->row_sets->of_size(half_->first_part).first(half_->sets());
    const std::optional<List> plain = unite_parts(sets.first(half_->plain_sets), room);
    if (!plain) return std::nullopt;
    const std::optional<List> tied =
        unite_parts(sets.last(half_->tied_sets), room.after(plain->size));
    if (!tied) return std::nullopt;
    return Fillings{*plain, *tied};
  }

 private:
  using Lanes = Entries<kWide>;

  /// Shorter lists are done too soon to be worth asking.
  static constexpr std::size_t kEntriesBeforeStops = 1 << 16;

  bool grow_part(int part) {
    Parts& parts = space_->parts[part];
    parts.places[0] = {0, 1};
    for (const Word word : {kLow, kHigh, kInner}) *parts.store.all().word(word) = 0;
    const int columns = half_->part_size(part);
    for (int queens = 1; queens <= columns; ++queens) {
      auto sets = space_->row_sets->of_size(queens);
      // Complements rank alike, so the second part needs as many leading sets as the first.
      if (queens == columns) sets = sets.first(half_->sets());
      const Half::Column column = half_->columns[half_->part_begin(part) + queens - 1];
      if (!add_column(parts, column, sets, space_->parts.back())) return false;
      std::swap(parts, space_->parts.back());
    }
    return true;
  }

  HWY_NOINLINE bool add_column(const Parts& before, Half::Column column,
                               std::span<const RowSet> sets, Parts& after) const {
    std::array<Lanes, detail::kMaxHalfRows> squares;
    for (int row = 0; row < half_->rows; ++row) {
      squares[row] = Lanes::repeat(half_->square(row, column));
    }
    const List all_before = before.store.all();
    const Parts::Place* places = before.places.data();
    const std::size_t capacity = after.store.all().size;
    List out = after.store.all().first(0);
    for (const RowSet set : sets) {
      if (out.size > kEntriesBeforeStops && stop_->stop_requested()) return false;
      const std::size_t first = out.size;
      // Closed squares and empty lists are not skipped: a steady loop is worth more.
      for (unsigned rows = set; rows != 0; rows &= rows - 1) {
        const int row = std::countr_zero(rows);
        const Parts::Place place = places[set ^ 1U << row];
        const std::size_t size = std::size_t{column.open >> row & 1U} * place.size;
        if (out.size + size > capacity) return false;
        std::size_t at = 0;
        do {
          Lanes::load(all_before, place.first + at)
              .template append_unions<true>(squares[row], lanes_from(size - at), out);
        } while ((at += kLanes) < size);
      }
      after.places[set] = {static_cast<std::uint32_t>(first),
                           static_cast<std::uint32_t>(out.size - first)};
    }
    return true;
  }

  [[nodiscard]] HWY_NOINLINE std::optional<List> unite_parts(std::span<const RowSet> sets,
                                                             List room) const {
    List out = room.first(0);
    for (const RowSet set : sets) {
      if (stop_->stop_requested()) break;
      List longer = space_->parts[0].on(set);
      List shorter = space_->parts[1].on(half_->other_rows(set));
      if (longer.size < shorter.size) std::swap(longer, shorter);
      for (std::size_t at = 0; at < longer.size; at += kLanes) {
        if (out.size + (kLanes * shorter.size) > room.size) return std::nullopt;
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
  GenerateSpace* space_;
  const std::stop_token* stop_;
};

std::optional<Fillings> generate_keys(const Half& half, detail::Key key_bits, List room,
                                      GenerateSpace& space, const std::stop_token& stop) {
  return key_bits >> kWordBits != 0 ? Generator<true>(half, space, stop).run(room)
                                    : Generator<false>(half, space, stop).run(room);
}

}  // namespace
}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::join {

HWY_EXPORT(generate_keys);

std::optional<Fillings> generate(const detail::Half& half, detail::Key key_bits, List room,
                                 GenerateSpace& space, const std::stop_token& stop) {
  return HWY_DYNAMIC_DISPATCH(generate_keys)(half, key_bits, room, space, stop);
}

}  // namespace nqueens::join
#endif
