// Depth-first over buffers of nodes, breadth-first inside each. A sweep tries one square of every
// node in a row's buffer, keeps the parents that have squares left, and appends the live children
// to the next row's buffer, which is swept in turn once it is full. So vectors are nearly always
// full and no branch depends on a single node.
#include "host/engines/backtrack/simd_search.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>

#include "host/engines/backtrack/frontier.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/engines/backtrack/simd_search.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "host/engines/backtrack/simd_nodes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::backtrack::HWY_NAMESPACE {
namespace {

template <class Step>
class ShapeSearch {
  using Word = Step::Word;
  using Words = Nodes<Step>::Words;
  using Masks = Nodes<Step>::Masks;

  /// Rows of look-ahead. A fifth row would cost about as much as it saves. A lone diagonal closes
  /// few squares.
  static constexpr int kRowsAhead = Step::kHasBothDiagonals || Step::kWraps ? 4 : 2;

  /// Whether the last two rows are counted together. That is the quicker where they have many
  /// solutions.
  static constexpr bool kCountsPairs = !Step::kWraps && !Step::kLeaps && !Step::kHasImage &&
                                       (Step::kIsWide || !Step::kHasBothDiagonals);

 public:
  ShapeSearch(const Shape& shape, Frontier& frontier, const std::stop_token& stop)
      : shape_(&shape),
        last_level_(std::max(0, shape.rows - (kCountsPairs ? 3 : 2))),
        has_spare_columns_(
            count_bits(std::reduce(shape.open.begin(), shape.open.begin() + shape.rows, WideMask{0},
                                   std::bit_or<>())) > shape.rows),
        stop_(&stop) {
    auto& levels = std::get<std::vector<Level<Word>>>(frontier.levels);
    if (std::ssize(levels) <= last_level_) levels.resize(last_level_ + 1);
    levels_ = levels.data();
  }

  Uint128 run() {
    for (int row = 0; row <= last_level_; ++row) levels_[row].size = 0;
    Level<Word>& root = levels_[0];
    root.columns[0] = root.rising[0] = root.falling[0] = root.leaps[0] = 0;
    root.untried[0] = static_cast<Word>(shape_->open[0]);
    root.size = shape_->open[0] == 0 ? 0 : 1;
    for (int row = 0; row <= last_level_; ++row) sweep_until_under(1, row);
    return solutions_;
  }

 private:
  /// Sweeps the row until its buffer holds fewer than `nodes` nodes.
  void sweep_until_under(std::size_t nodes, int row) {
    while (levels_[row].size >= nodes && !stop_->stop_requested()) {
      sweep<kRowsAhead>(row);
      if (row < last_level_) sweep_until_under(kSweepNodes, row + 1);
    }
  }

  /// Looks `kRows` rows ahead, or as many as are left.
  template <int kRows>
  void sweep(int row) {
    if constexpr (kRows > 1) {
      if (shape_->rows - 1 - row < kRows) {
        sweep<kRows - 1>(row);
      } else if (row < last_level_) {
        feed_next_level<kRows>(row);
      } else if constexpr (kCountsPairs) {
        has_spare_columns_ ? count_last_rows<2>(row)
                           : count_last_rows<2, Step::kHasBothDiagonals>(row);
      }
    } else {
      count_last_rows<1>(row);
    }
  }

  template <int kRows>
  HWY_NOINLINE void feed_next_level(int row) {
    const RowStep<Step, kRows> step(*shape_, row);
    Level<Word>& next = levels_[row + 1];
    std::size_t size = next.size;
    expand_newest(
        row, [&](Nodes<Step>& parents) HWY_ATTR { return step.expand(parents); },
        [&](const Nodes<Step>& children) HWY_ATTR { size = children.store_live(next, size); });
    next.size = size;
  }

  template <int kRows, bool kHasSpareColumns = true>
  HWY_NOINLINE void count_last_rows(int row) {
    const RowStep<Step, kRows> step(*shape_, row);
    Masks found = hn::Zero(Words());  // At most 64 x 64 for each node of one sweep.
    expand_newest(
        row, [&](Nodes<Step>& parents) HWY_ATTR { return step.place(parents); },
        [&](const Nodes<Step>& children) HWY_ATTR {
          if constexpr (kRows == 1) {
            found = hn::Add(found, hn::PopulationCount(children.untried));
          } else if constexpr (kHasSpareColumns) {
            found = hn::Add(found, step.pairs_in_two_rows(children));
          } else {
            found = hn::Add(found, step.pairs_in_two_columns(children));
          }
        });
    solutions_ += hn::GetLane(hn::SumOfLanes(Words(), found));
  }

  /// Tries one square of each of the row's newest `kSweepNodes` nodes.
  template <class Expand, class TakeChildren>
  HWY_INLINE void expand_newest(int row, Expand expand, TakeChildren take) {
    Level<Word>& level = levels_[row];
    Nodes<Step>::pad(level);
    const std::size_t end = level.size;
    std::size_t kept = end - std::min(end, kSweepNodes);
    for (std::size_t at = kept; at < end; at += hn::MaxLanes(Words())) {
      auto parents = Nodes<Step>::load(level, at);
      const Nodes<Step> children = expand(parents);
      kept = parents.store_live(level, kept);
      take(children);
    }
    level.size = kept;
  }

  const Shape* shape_;
  int last_level_;  ///< The rows below this one are only counted.
  bool has_spare_columns_;
  Level<Word>* levels_;
  const std::stop_token* stop_;
  Uint128 solutions_ = 0;
};

Uint128 count_shape(const Shape& shape, Frontier& frontier, const std::stop_token& stop) {
  return with_step(shape.game.rules, shape.game.width, [&](auto step) {
    return ShapeSearch<decltype(step)>(shape, frontier, stop).run();
  });
}

}  // namespace
}  // namespace nqueens::backtrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::backtrack {

HWY_EXPORT(count_shape);

SimdSearch::SimdSearch() : frontier_(std::make_unique<Frontier>()) {}

SimdSearch::~SimdSearch() = default;

Uint128 SimdSearch::count(const Shape& shape, const std::stop_token& stop) {
  if (!needs_search(shape)) return count_without_search(shape);
  return HWY_DYNAMIC_DISPATCH(count_shape)(shape, *frontier_, stop);
}

}  // namespace nqueens::backtrack
#endif
