// Counts each triple in three steps: the first colour's search fills a table, the entries are
// weighted, and the second colour's search reads it. Compiled once for each SIMD target.

// Highway 1.0 builds for VBMI2 only on request.
#define HWY_WANT_AVX3_DL

#include "host/engines/colour/simd_search.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "host/engines/colour/workspace.hpp"
#include "nqueens/errors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/engines/colour/simd_search.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "host/engines/colour/simd_levels-inl.hpp"
#include "host/support/simd_compress-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::colour::HWY_NAMESPACE {
namespace {

using detail::LeafAction;
using detail::TriplePlan;
using simd::HWY_NAMESPACE::KeptLanes;
using simd::HWY_NAMESPACE::kLanes;
using simd::HWY_NAMESPACE::kTag;
using simd::HWY_NAMESPACE::Vector;

class TripleSearch {
 public:
  TripleSearch(Workspace& workspace, const detail::ColourBoard& board,
               const detail::TripleBatch& batch, const std::stop_token& stop)
      : workspace_(&workspace),
        board_(&board),
        batch_(&batch),
        search_(workspace, board.quarters, batch, stop) {}

  Uint128 count(detail::Triple triple) {
    const std::array lists{&batch_->lists[triple.black], &batch_->lists[triple.white]};
    const TriplePlan plan(*board_, *lists[detail::kBlack], *lists[detail::kWhite]);
    const auto search = [&](detail::Colour colour, LeafAction action) {
      return search_.run(colour, *lists[colour], plan.searched_rows(colour), action);
    };
    const Uint128 leaves = search(plan.first(), LeafAction::count);
    if (leaves == 0) return 0;
    rank_entries(plan, detail::count_bits(lists[detail::kBlack]->rows));
    const std::uint32_t entry_bits = weigh_entries(plan);
    const Uint128 solutions = entry_bits == 0 ? 0 : search(plan.second(), LeafAction::read);
    std::fill_n(workspace_->table.begin(), entries(), 0);
    if (leaves > std::numeric_limits<std::uint32_t>::max() || entry_bits > detail::kMaxTableEntry) {
      throw MachineError("a count in the colour engine's table is too large for its 32 bits");
    }
    return solutions;
  }

 private:
  [[nodiscard]] std::uint32_t entries() const { return board_->quarters.table_entries(); }

  /// All triples of a class have the same ranks, so they are recomputed only when the class
  /// changes.
  void rank_entries(const TriplePlan& plan, int black_even_rows) {
    if (ranked_class_ == black_even_rows) return;
    ranked_class_ = black_even_rows;
    for (std::uint32_t index = 0; index < entries(); ++index) {
      workspace_->ranks[index] = plan.rank(board_->quarters, index);
    }
  }

  /// Multiplies each entry by its weight. Entries that rank too high become 0. For the range check,
  /// returns a number whose highest bit is that of the largest remaining entry before weighting, or
  /// 0 if no entry remains.
  std::uint32_t weigh_entries(const TriplePlan& plan) {
    const Vector zero = hn::Zero(kTag);
    const Vector highest = hn::Set(kTag, plan.highest_rank());
    const Vector usual = hn::Set(kTag, plan.usual_weight());
    // Entries from this rank up have a tie, and are weighted one by one afterwards.
    const Vector tied = plan.usual_weight() == 0 ? zero : highest;
    std::uint32_t* const table = workspace_->table.data();
    std::uint32_t* ties = workspace_->ties.data();
    Vector all = zero;
    Vector indices = hn::Iota(kTag, 0);
    for (std::uint32_t first = 0; first < entries(); first += kLanes) {
      const Vector ranks = hn::Load(kTag, &workspace_->ranks[first]);
      const Vector kept = hn::IfThenZeroElse(highest < ranks, hn::Load(kTag, table + first));
      hn::Store(hn::IfThenElse(ranks < tied, kept * usual, kept), kTag, table + first);
      all = all | kept;
      const auto has_tie = KeptLanes::where_nonzero(hn::IfThenZeroElse(ranks < tied, kept));
      hn::StoreU(has_tie.pack(indices), kTag, ties);
      ties += has_tie.count();
      indices = indices + hn::Set(kTag, kLanes);
    }
    for (const std::uint32_t index : std::span(workspace_->ties.data(), ties)) {
      table[index] *= plan.weight(board_->quarters, index);
    }
    return hn::GetLane(hn::MaxOfLanes(kTag, all));
  }

  Workspace* workspace_;
  const detail::ColourBoard* board_;
  const detail::TripleBatch* batch_;
  QuarterSearch search_;
  int ranked_class_ = -1;
};

Uint128 count_triples(Workspace& workspace, const detail::ColourBoard& board,
                      const detail::TripleBatch& batch, const std::stop_token& stop) {
  TripleSearch search(workspace, board, batch, stop);
  Uint128 solutions = 0;
  for (const detail::Triple triple : batch.triples) {
    if (stop.stop_requested()) break;
    solutions += search.count(triple);
  }
  return solutions;
}

}  // namespace
}  // namespace nqueens::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::colour {

HWY_EXPORT(count_triples);

SimdSearch::SimdSearch() : workspace_(std::make_unique<Workspace>()) {}

SimdSearch::~SimdSearch() = default;

Uint128 SimdSearch::count(const detail::ColourBoard& board, const detail::TripleBatch& batch,
                          const std::stop_token& stop) {
  return HWY_DYNAMIC_DISPATCH(count_triples)(*workspace_, board, batch, stop);
}

}  // namespace nqueens::colour
#endif
