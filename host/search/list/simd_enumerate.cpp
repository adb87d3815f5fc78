// This uses the backtrack engine's SIMD step, but each node also carries its path: the columns that
// led to it. The sweeps leave the nodes out of order, so the solutions are sorted at the end.
#include "host/search/list/simd_enumerate.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/search/list/simd_enumerate.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "host/engines/backtrack/simd_nodes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::listing::HWY_NAMESPACE {
namespace {

using namespace backtrack::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

using QueenNodes = Nodes<QueenStep>;

constexpr int kRowsAhead = 3;
constexpr int kRowsPerWord = 6;
constexpr std::size_t kMaxNodes = std::size_t{1} << 15;

/// A path takes two words. `path_low` has the six rows above the last row, and `path_high` has any
/// rows above those.
enum Field : std::uint8_t { columns, rising, falling, untried, path_low, path_high, fields };

struct Layer {
  /// Stores write a whole vector past the end. The rest of the padding keeps the fields in
  /// different cache sets.
  std::array<std::array<Mask, kMaxNodes + 80>, fields> field;
  std::size_t size;

  [[nodiscard]] HWY_INLINE Vector load(Field which, std::size_t at) const {
    return hn::LoadU(kTag, &field[which][at]);
  }

  /// Writes the live nodes from index `at` on, and returns the index after the last.
  HWY_INLINE std::size_t store_live(const QueenNodes& nodes, Vector low, Vector high,
                                    std::size_t at) {
    const auto live = KeptLanes::where_nonzero(nodes.untried);
    hn::StoreU(live.pack(nodes.columns), kTag, &field[columns][at]);
    hn::StoreU(live.pack(nodes.rising), kTag, &field[rising][at]);
    hn::StoreU(live.pack(nodes.falling), kTag, &field[falling][at]);
    hn::StoreU(live.pack(nodes.untried), kTag, &field[untried][at]);
    hn::StoreU(live.pack(low), kTag, &field[path_low][at]);
    hn::StoreU(live.pack(high), kTag, &field[path_high][at]);
    return at + live.count();
  }
};

/// Expands every node of `layer` into `next`. Returns false if `next` has no room.
template <int kRows>
HWY_NOINLINE bool expand(const Shape& shape, int row, Layer& layer, Layer& next) {
  const int rows_below = shape.rows - 1 - row;
  if constexpr (kRows > 1) {
    if (rows_below < kRows) return expand<kRows - 1>(shape, row, layer, next);
  }
  const RowStep<QueenStep, kRows> step(shape, row);
  const int shift = kColumnBits * ((rows_below - 1) % kRowsPerWord);
  const Vector to_low = hn::Set(kTag, rows_below <= kRowsPerWord ? ~0U : 0U);
  std::size_t children = 0;
  for (std::size_t size = layer.size, kept = 0; size > 0; size = std::exchange(kept, 0)) {
    if (children + size > kMaxNodes) return false;
    hn::StoreU(hn::Zero(kTag), kTag, &layer.field[untried][size]);
    hn::StoreU(hn::Not(hn::Zero(kTag)), kTag, &layer.field[columns][size]);
    for (std::size_t at = 0; at < size; at += kLanes) {
      QueenNodes parents{layer.load(columns, at), layer.load(rising, at), layer.load(falling, at),
                         layer.load(untried, at), hn::Zero(kTag)};
      const Vector low = layer.load(path_low, at);
      const Vector high = layer.load(path_high, at);
      const QueenNodes child_nodes = step.expand(parents);
      const Vector column =
          hn::ShiftLeftSame(index_of(hn::Xor(child_nodes.columns, parents.columns)), shift);
      kept = layer.store_live(parents, low, high, kept);
      children = next.store_live(child_nodes, hn::Or(low, hn::And(to_low, column)),
                                 hn::Or(high, hn::AndNot(to_low, column)), children);
    }
  }
  next.size = children;
  return true;
}

/// Returns the number of nodes on the widest level, or 0 if a level is too wide to hold.
std::size_t enumerate_unsorted(const Shape& shape, std::vector<SolutionGroup>& groups) {
  thread_local const auto kLayers = std::make_unique<std::array<Layer, 2>>();
  Layer* layer = &kLayers->front();
  Layer* next = &kLayers->back();
  for (auto& field : layer->field) field[0] = 0;
  layer->field[untried][0] = static_cast<Mask>(shape.open[0]);
  layer->size = shape.open[0] == 0 ? 0 : 1;
  std::size_t widest = 1;
  for (int row = 0; row + 1 < shape.rows; ++row) {
    if (!expand<kRowsAhead>(shape, row, *layer, *next)) return 0;
    std::swap(layer, next);
    widest = std::max(widest, layer->size);
  }
  groups.resize(layer->size);
  for (std::size_t i = 0; i < layer->size; ++i) {
    const std::uint64_t high = layer->field[path_high][i];
    groups[i] = {high << (kColumnBits * kRowsPerWord) | layer->field[path_low][i],
                 layer->field[untried][i]};
  }
  return widest;
}

}  // namespace
}  // namespace nqueens::listing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::listing {

HWY_EXPORT(enumerate_unsorted);

std::size_t enumerate_in_any_order(const Shape& shape, std::vector<SolutionGroup>& groups) {
  return HWY_DYNAMIC_DISPATCH(enumerate_unsorted)(shape, groups);
}

std::optional<std::size_t> enumerate(const Shape& shape, std::vector<SolutionGroup>& groups) {
  const std::size_t widest = enumerate_in_any_order(shape, groups);
  if (widest == 0) return std::nullopt;
  std::ranges::sort(groups, {}, &SolutionGroup::path);
  return widest;
}

}  // namespace nqueens::listing
#endif
