// The step of the SIMD search, on one vector of nodes. Compiled once for each SIMD target.
#if defined(NQUEENS_SIMD_NODES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_SIMD_NODES_INL
#undef NQUEENS_SIMD_NODES_INL
#else
#define NQUEENS_SIMD_NODES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>

#include "host/engines/backtrack/frontier.hpp"
#include "host/support/simd_compress-inl.hpp"
#include "host_device/shape.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::backtrack::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

/// One search node in each lane. A node is live while it has an untried square.
template <class Step>
struct Nodes {
  using Words = hn::ScalableTag<typename Step::Word>;
  using Masks = hn::Vec<Words>;

  Masks columns;
  Masks rising;
  Masks falling;  ///< Unused if the piece has one diagonal.
  Masks untried;
  Masks leaps;  ///< Unused unless the piece leaps.

  HWY_INLINE static Nodes load(const Level<typename Step::Word>& level, std::size_t at) {
    return {hn::LoadU(Words(), &level.columns[at]), hn::LoadU(Words(), &level.rising[at]),
            hn::LoadU(Words(), &level.falling[at]), hn::LoadU(Words(), &level.untried[at]),
            hn::LoadU(Words(), &level.leaps[at])};
  }

  /// Writes the live nodes from index `at` on, and returns the index after the last.
  HWY_INLINE std::size_t store_live(Level<typename Step::Word>& level, std::size_t at) const {
    const auto live = KeptWords<typename Step::Word>::where_nonzero(untried);
    hn::StoreU(live.pack(columns), Words(), &level.columns[at]);
    hn::StoreU(live.pack(rising), Words(), &level.rising[at]);
    if constexpr (Step::kHasBothDiagonals)
      hn::StoreU(live.pack(falling), Words(), &level.falling[at]);
    hn::StoreU(live.pack(untried), Words(), &level.untried[at]);
    if constexpr (Step::kLeaps) hn::StoreU(live.pack(leaps), Words(), &level.leaps[at]);
    return at + live.count();
  }

  /// Fills out the level's last vector with nodes that have no square to try and no children.
  HWY_INLINE static void pad(Level<typename Step::Word>& level) {
    hn::StoreU(hn::Zero(Words()), Words(), &level.untried[level.size]);
    hn::StoreU(hn::Not(hn::Zero(Words())), Words(), &level.columns[level.size]);
  }
};

/// The index of each lane's single set bit. As a float, 2^i has the exponent field 127 + i. Adding
/// 1 gives 128 + i, whose low five bits are i.
HWY_INLINE Vector index_of(Vector bits) {
  const auto as_float =
      hn::ConvertTo(hn::RebindToFloat<Tag>(), hn::BitCast(hn::RebindToSigned<Tag>(), bits));
  const Vector exponent = hn::ShiftRight<23>(hn::BitCast(kTag, as_float));
  return hn::And(hn::Add(exponent, hn::Set(kTag, 1)), hn::Set(kTag, 31));
}

/// The same for wide masks, below bit 52. Those convert by becoming the mantissa of 2^52.
HWY_INLINE auto index_of(hn::Vec<hn::ScalableTag<WideMask>> bits) {
  const hn::ScalableTag<WideMask> words;
  const hn::ScalableTag<double> doubles;
  const auto base = hn::Set(doubles, 0x1p52);
  const auto exponent = hn::ShiftRight<52>(
      hn::BitCast(words, hn::Sub(hn::Or(hn::BitCast(doubles, bits), base), base)));
  return hn::And(hn::Add(exponent, hn::Set(words, 1)), hn::Set(words, 63));
}

/// From AVX2 on, a shift with a count for each lane is the cheaper instruction.
inline constexpr bool kShiftsByLane = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2;

/// Places queens on one row, and looks at the `kRows` rows below it to prune the children.
template <class Step, int kRows>
class RowStep {
  using Word = Step::Word;
  using Words = Nodes<Step>::Words;
  using Masks = Nodes<Step>::Masks;

 public:
  HWY_INLINE RowStep(const Shape& shape, int row)
      : gap_(shape.gap[row]), width_(shape.game.width), image_gap_(shape.image_gap) {
    int distance = 0;
    for (int ahead = 0; ahead < kRows; ++ahead) {
      open_[ahead] = static_cast<Word>(shape.open[row + 1 + ahead]);
      distance_[ahead] = distance;
      distance += shape.gap[row + 1 + ahead];
    }
    for (int above = 0; Step::kHasImage && above < row; ++above) image_gap_ += 2 * shape.gap[above];
  }

  /// Takes the lowest untried square from each parent, and returns the children.
  HWY_INLINE Nodes<Step> expand(Nodes<Step>& parents) const {
    Nodes<Step> children = place(parents);
    Masks min_open = hn::Not(zero());
    for (int ahead = 1; ahead < kRows; ++ahead) {
      const Masks open = open_in(ahead, children);
      min_open = hn::Min(min_open, open);
      // A row with one square left must put its queen there, and that queen also attacks upwards.
      const Masks forced = hn::IfThenElseZero(hn::Eq(without_lowest(open), zero()), open);
      const Masks attacked =
          hn::Or3(forced, moved_down(forced, distance_[ahead]),
                  Step::kHasBothDiagonals ? moved_up(forced, distance_[ahead]) : zero());
      children.untried = hn::AndNot(attacked, children.untried);
    }
    children.untried = hn::IfThenZeroElse(hn::Eq(min_open, zero()), children.untried);
    return children;
  }

  /// `expand`, with no look ahead.
  HWY_INLINE Nodes<Step> place(Nodes<Step>& parents) const {
    const Masks rest = without_lowest(parents.untried);
    const Masks queens = hn::Xor(parents.untried, rest);
    parents.untried = rest;

    Nodes<Step> children{hn::Or(parents.columns, queens), hn::Or(parents.rising, queens),
                         hn::Or(parents.falling, queens), zero(), zero()};
    if constexpr (Step::kHasImage) {
      const Masks images = hn::Shr(all(Word{1} << (width_ - 1)), index_of(queens));
      children.columns = hn::Or(children.columns, images);
      children.rising = hn::Or(children.rising, shifted_up(images, image_gap_));
      children.falling = hn::Or(children.falling, shifted_down(images, image_gap_));
    }
    children.rising = on_board(moved_up(children.rising, gap_));
    children.falling =
        Step::kHasBothDiagonals ? on_board(moved_down(children.falling, gap_)) : zero();
    children.untried = hn::AndNot(
        hn::Or(children.columns, hn::Or(children.rising, children.falling)), all(open_[0]));
    if constexpr (Step::kLeaps) {
      children.untried = hn::AndNot(hn::Or(parents.leaps, leaps(queens, gap_)), children.untried);
      if constexpr (kRows > 1) children.leaps = leaps(queens, gap_ + distance_[1]);
    }
    return children;
  }

  /// The ways to fill the children's row and the next, if only two columns are free.
  HWY_INLINE Masks pairs_in_two_columns(const Nodes<Step>& children) const
    requires(kRows == 2 && !Step::kHasBothDiagonals)
  {
    const Masks second = open_in(1, children);
    const Masks higher = without_lowest(children.untried);
    const Masks lower = hn::Xor(children.untried, higher);
    const auto one_if_open = [&](Masks queen, Masks attacked) HWY_ATTR {
      return hn::Min(all(1), hn::Min(queen, hn::AndNot(attacked, second)));
    };
    return hn::Add(one_if_open(lower, hn::Or(lower, moved_up(lower, distance_[1]))),
                   one_if_open(higher, higher));
  }

  /// The same in any columns: all the pairs of squares, less those on each
  /// line.
  HWY_INLINE Masks pairs_in_two_rows(const Nodes<Step>& children) const
    requires(kRows == 2)
  {
    const Masks first = children.untried;
    const Masks second = open_in(1, children);
    const auto pairs = [&](Masks moved)
                           HWY_ATTR { return hn::PopulationCount(hn::And(moved, second)); };
    const Masks attacks =
        hn::Add(hn::Add(pairs(first), pairs(moved_up(first, distance_[1]))),
                Step::kHasBothDiagonals ? pairs(moved_down(first, distance_[1])) : zero());
    return hn::Sub(hn::Mul(hn::PopulationCount(first), hn::PopulationCount(second)), attacks);
  }

 private:
  HWY_INLINE static Masks all(Word word) { return hn::Set(Words(), word); }
  HWY_INLINE static Masks zero() { return hn::Zero(Words()); }
  HWY_INLINE static Masks without_lowest(Masks masks) {
    return hn::And(masks, hn::Sub(masks, all(1)));
  }

  HWY_INLINE static Masks shifted_up(Masks masks, int by) {
    return kShiftsByLane ? hn::Shl(masks, all(by)) : hn::ShiftLeftSame(masks, by);
  }

  HWY_INLINE static Masks shifted_down(Masks masks, int by) {
    return kShiftsByLane ? hn::Shr(masks, all(by)) : hn::ShiftRightSame(masks, by);
  }

  // Along a diagonal, for `by` rows. On a torus the masks must be `on_board`, and the results are
  // not.

  HWY_INLINE Masks moved_up(Masks masks, int by) const {
    return Step::kWraps ? hn::Or(shifted_up(masks, by), shifted_down(masks, width_ - by))
                        : shifted_up(masks, by);
  }

  HWY_INLINE Masks moved_down(Masks masks, int by) const {
    return Step::kWraps ? moved_up(masks, width_ - by) : shifted_down(masks, by);
  }

  HWY_INLINE Masks on_board(Masks masks) const {
    return Step::kWraps ? hn::And(masks, all(static_cast<Word>(wide_low_bits(width_)))) : masks;
  }

  /// The squares that are a knight's move from the queens, `distance` rows on.
  HWY_INLINE static Masks leaps(Masks queens, int distance) {
    const Masks near = hn::And(queens, all(distance <= 2 ? ~Word{0} : 0));
    const int across = distance == 1 ? 2 : 1;
    return hn::Or(shifted_up(near, across), shifted_down(near, across));
  }

  HWY_INLINE Masks open_in(int ahead, const Nodes<Step>& children) const {
    Masks attacked = hn::Or(children.columns, moved_up(children.rising, distance_[ahead]));
    if constexpr (Step::kHasBothDiagonals)
      attacked = hn::Or(attacked, moved_down(children.falling, distance_[ahead]));
    if (Step::kLeaps && ahead == 1) attacked = hn::Or(attacked, children.leaps);
    return hn::AndNot(attacked, all(open_[ahead]));
  }

  int gap_;
  int width_;
  int image_gap_;  ///< From the parents' row to its image.
  std::array<Word, kRows> open_{};
  std::array<int, kRows> distance_{};  ///< From the children's row to each row ahead.
};

}  // namespace nqueens::backtrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
