// Highway compiles this file once for each instruction set, and picks one at run time.
#include "host/genetic/evolve/simd_board_groups.hpp"

#include <algorithm>
#include <cstdlib>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/genetic/evolve/simd_board_groups.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::genetic::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

// This target has no vectors.
bool has_vectors() { return false; }
void mate_group(Crossover /*crossover*/, const GroupMatings& /*matings*/,
                const BoardGroup& /*children*/) {
  std::abort();
}
void count_group(const BoardGroup& /*group*/, Conflicts* /*conflicts*/, Columns /*kind*/) {
  std::abort();
}

#else

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint8_t, kMaxGroupBoards> kTag;
constexpr auto kLanes = static_cast<Index>(hn::MaxLanes(kTag));
constexpr Index kTile = 16;
using Bytes = hn::Vec<decltype(kTag)>;

/// Vector i has gene i of each board.
using GeneVectors = std::array<Bytes, kMaxGroupGenes>;

bool has_vectors() { return true; }

using Tile = std::array<Bytes, kTile>;

/// Transposes each square of 16 vectors by 16 lanes. A round rotates a byte's eight-bit address
/// (vector, lane) by one bit, so four rounds exchange the two halves.
HWY_INLINE void transpose(Tile& tile) {
  HWY_UNROLL(4)
  for (int round = 0; round < 4; ++round) {
    const Tile before = tile;
    for (std::size_t i = 0; i < kTile / 2; ++i) {
      tile[2 * i] = hn::InterleaveLower(kTag, before[i], before[i + (kTile / 2)]);
      tile[(2 * i) + 1] = hn::InterleaveUpper(kTag, before[i], before[i + (kTile / 2)]);
    }
  }
}

// Before a tile is transposed, its vector i has 16 genes of boards i, i + 16 and so on.

template <class Tag, class GenesOf>
HWY_INLINE hn::Vec<Tag> load_rows(Tag tag, Index board, GenesOf genes_of) {
  if constexpr (hn::MaxLanes(Tag()) == kTile) {
    return hn::LoadU(tag, genes_of(board));
  } else {
    constexpr hn::Half<Tag> kHalf;
    return hn::Combine(tag, load_rows(kHalf, board + hn::MaxLanes(kHalf), genes_of),
                       load_rows(kHalf, board, genes_of));
  }
}

template <class Tag>
HWY_INLINE void store_rows(Tag tag, hn::Vec<Tag> rows, Index board, const BoardGroup& group) {
  if constexpr (hn::MaxLanes(Tag()) == kTile) {
    if (board < group.boards) hn::StoreU(rows, tag, group.genomes + (board * group.stride));
  } else {
    constexpr hn::Half<Tag> kHalf;
    store_rows(kHalf, hn::LowerHalf(kHalf, rows), board, group);
    store_rows(kHalf, hn::UpperHalf(kHalf, rows), board + hn::MaxLanes(kHalf), group);
  }
}

void load_boards(const std::uint8_t* const* genomes, Index genes, GeneVectors& vectors) {
  for (Index gene = 0; gene < genes; gene += kTile) {
    Tile tile;
    HWY_UNROLL(16)
    for (Index i = 0; i < kTile; ++i)
      tile[i] = load_rows(kTag, i, [=](Index board) { return genomes[board] + gene; });
    transpose(tile);
    HWY_UNROLL(16)
    for (Index i = 0; i < kTile; ++i) vectors[gene + i] = tile[i];
  }
}

void store_boards(const GeneVectors& vectors, BoardGroup group) {
  for (Index gene = 0; gene < group.genes; gene += kTile, group.genomes += kTile) {
    Tile tile;
    HWY_UNROLL(16)
    for (Index i = 0; i < kTile; ++i) tile[i] = vectors[gene + i];
    transpose(tile);
    HWY_UNROLL(16)
    for (Index i = 0; i < kTile; ++i) store_rows(kTag, tile[i], i, group);
  }
}

constexpr hn::Repartition<std::uint16_t, decltype(kTag)> kPairs;

/// Exchanges the lanes of siblings.
Bytes of_sibling(Bytes bytes) {
  const auto pairs = hn::BitCast(kPairs, bytes);
  return hn::BitCast(kTag, hn::Or(hn::ShiftLeft<8>(pairs), hn::ShiftRight<8>(pairs)));
}

Bytes load_lanes(const ByMating& values, Index first) {
  return hn::BitCast(kTag, hn::LoadU(kPairs, &values[first / 2]));
}

Bytes in_every_lane(Index value) { return hn::Set(kTag, static_cast<std::uint8_t>(value)); }

auto is_within(Index position, Bytes begin, Bytes end) {
  return hn::AndNot(hn::Lt(in_every_lane(position), begin), hn::Lt(in_every_lane(position), end));
}

/// A gene that moves into the segment, and the one that takes its old place.
struct GeneSwap {
  Bytes incoming;
  Bytes outgoing;

  Bytes operator()(Bytes gene) const {
    return hn::IfThenElse(hn::Eq(gene, incoming), outgoing, gene);
  }
};

/// PMX: swaps each gene of the segment into place, finding it by comparison with every gene. A pass
/// is limited by its stores, so each pass makes two swaps.
void map_lanes(GeneVectors& child, const GeneVectors& second, Bytes begin, Bytes end, Index genes) {
  const auto swap_at = [&](Index i, Bytes outgoing) {
    return GeneSwap{hn::IfThenElse(is_within(i, begin, end), second[i], outgoing), outgoing};
  };
  for (Index i = 0; i < genes; i += 2) {
    // With an odd N the last pass has one swap, and its second is of a padding gene with itself.
    const GeneSwap one = swap_at(i, child[i]);
    const GeneSwap next = swap_at(i + 1, one(child[i + 1]));
    HWY_UNROLL(4)
    for (std::size_t other = 0; other < genes; ++other) child[other] = next(one(child[other]));
    child[i] = next(one.incoming);
    if (i + 1 < genes) child[i + 1] = next.incoming;
  }
}

/// Cycle crossover: walks the cycles of every board together, one position a pass. A position is
/// named by the first parent's gene there. When a board's cycle closes, it goes on from its lowest
/// unvisited position.
void cycle_lanes(GeneVectors& child, const GeneVectors& second, Index genes) {
  // A visit replaces a position's name by one of these marks, which no gene can equal.
  const Bytes from_first = in_every_lane(0x80);
  const Bytes from_second = in_every_lane(0x81);
  GeneVectors names;
  for (Index i = 0; i < genes; ++i) names[i] = child[i];
  Bytes mark = from_first;
  Bytes start = names[0];
  Bytes current = start;
  for (Index pass = 0; pass < genes; ++pass) {
    Bytes next = hn::Zero(kTag);
    Bytes lowest = hn::Zero(kTag);
    HWY_UNROLL(4)
    for (std::size_t i = genes; i-- > 0;) {
      const auto is_here = hn::Eq(names[i], current);
      next = hn::IfThenElse(is_here, second[i], next);
      names[i] = hn::IfThenElse(is_here, mark, names[i]);
      lowest = hn::IfThenElse(hn::Lt(names[i], from_first), names[i], lowest);
    }
    const auto closes = hn::Eq(next, start);
    mark = hn::Xor(mark, hn::IfThenElseZero(closes, hn::Xor(from_first, from_second)));
    start = hn::IfThenElse(closes, lowest, start);
    current = hn::IfThenElse(closes, lowest, next);
  }
  for (Index i = 0; i < genes; ++i)
    child[i] = hn::IfThenElse(hn::Eq(names[i], from_second), second[i], child[i]);
}

/// Numbers each lane's marks (0xFF) from 1, beginning at position `start` and wrapping round. With
/// `start` = 2, the lane FF 00 FF FF becomes 3 0 1 2.
void rank_marks(GeneVectors& marks, Bytes start, Index genes) {
  Bytes total = hn::Zero(kTag);
  Bytes rank = hn::Zero(kTag);
  for (Index i = 0; i < genes; ++i) {
    total = hn::Sub(total, marks[i]);
    rank = hn::Sub(rank, hn::IfThenZeroElse(hn::Lt(in_every_lane(i), start), marks[i]));
  }
  for (Index i = 0; i < genes; ++i) {
    rank = hn::Sub(hn::IfThenZeroElse(hn::Eq(rank, total), rank), marks[i]);
    marks[i] = hn::And(rank, marks[i]);
  }
}

/// Whether each lane's gene is one of the first `count` of its board.
HWY_INLINE auto is_among(Bytes gene, const GeneVectors& board, std::size_t count) {
  auto found = hn::FirstN(kTag, 0);
  HWY_UNROLL(4)
  for (std::size_t i = 0; i < count; ++i) found = hn::Or(found, hn::Eq(board[i], gene));
  return found;
}

/// Fills the child's gaps with the genes that it has nowhere else, in the order of `second`. Both
/// boards are read round from position `start`. `gaps` is all ones at a gap, and is overwritten.
void reorder_lanes(GeneVectors& child, const GeneVectors& second, GeneVectors& gaps, Bytes start,
                   Index genes) {
  for (Index i = 0; i < genes; ++i) child[i] = hn::Or(child[i], gaps[i]);
  GeneVectors missing;
  for (Index i = 0; i < genes; ++i)
    missing[i] = hn::VecFromMask(kTag, hn::Not(is_among(second[i], child, genes)));
  rank_marks(gaps, start, genes);
  rank_marks(missing, start, genes);
  for (Index i = 0; i < genes; ++i) {
    Bytes incoming = hn::Zero(kTag);
    HWY_UNROLL(4)
    for (Index other = 0; other < genes; ++other)
      incoming =
          hn::Or(incoming, hn::IfThenElseZero(hn::Eq(missing[other], gaps[i]), second[other]));
    child[i] = hn::IfThenElse(hn::Eq(gaps[i], hn::Zero(kTag)), child[i], incoming);
  }
}

/// Multi-point crossover. `gaps` is overwritten.
void cut_lanes(const GroupMatings& matings, Index first, GeneVectors& child,
               const GeneVectors& second, GeneVectors& gaps, Index genes) {
  GeneVectors donor;
  Bytes cuts = hn::Zero(kTag);
  for (Index i = 0; i < genes; ++i) {
    donor[i] = child[i];
    child[i] =
        hn::IfThenElse(hn::Eq(hn::Or(cuts, of_sibling(cuts)), hn::Zero(kTag)), donor[i], second[i]);
    cuts = hn::Xor(cuts, load_lanes(matings.cuts[i], first));
    gaps[i] = hn::VecFromMask(kTag, is_among(child[i], child, i));
  }
  reorder_lanes(child, donor, gaps, hn::Zero(kTag), genes);
}

/// `child` starts as the first parents of the matings from `first` on.
void cross_lanes(Crossover crossover, const GroupMatings& matings, Index first, GeneVectors& child,
                 const GeneVectors& second, Index genes) {
  if (crossover == Crossover::cycle) {
    cycle_lanes(child, second, genes);
    return;
  }
  const Bytes begin = load_lanes(matings.begin, first);
  const Bytes end = load_lanes(matings.end, first);
  if (crossover == Crossover::pmx) {
    map_lanes(child, second, begin, end, genes);
    return;
  }
  GeneVectors gaps;
  if (crossover == Crossover::multi) {
    cut_lanes(matings, first, child, second, gaps, genes);
    return;
  }
  for (Index i = 0; i < genes; ++i) {
    gaps[i] = hn::VecFromMask(kTag, crossover == Crossover::uniform
                                        ? hn::TestBit(load_lanes(matings.gaps[i / 8], first),
                                                      in_every_lane(1U << (i % 8)))
                                        : hn::Not(is_within(i, begin, end)));
  }
  reorder_lanes(child, second, gaps, end, genes);
}

void mate_group(Crossover crossover, const GroupMatings& matings, const BoardGroup& children) {
  const Index genes = children.genes;
  GeneVectors child;
  GeneVectors second;
  for (Index first = 0; first < children.boards; first += kLanes) {
    load_boards(&matings.parents[first], genes, child);
    // A board crossed with itself gives a copy.
    const auto copies = hn::Eq(load_lanes(matings.crosses, first), hn::Zero(kTag));
    for (Index i = 0; i < genes + (genes % 2); ++i)
      second[i] = hn::IfThenElse(copies, child[i], of_sibling(child[i]));
    cross_lanes(crossover, matings, first, child, second, genes);
    store_boards(child, {children.genomes + (first * children.stride), children.boards - first,
                         genes, children.stride});
  }
}

/// Returns each lane's conflicts. Two queens are on one diagonal if they have the same sum of row
/// and column, or the same difference.
template <Columns kColumns>
std::array<std::uint16_t, kLanes> count_lanes(const GeneVectors& columns, Index genes) {
  GeneVectors rising;
  GeneVectors falling;
  for (Index row = 0; row < genes; ++row) {
    rising[row] = hn::Add(columns[row], in_every_lane(row));
    falling[row] = hn::Sub(columns[row], in_every_lane(row));
  }
  // A true lane is -1.
  const auto attack = [&](std::size_t a, std::size_t b) HWY_ATTR {
    auto is_attack = hn::Or(hn::Eq(rising[a], rising[b]), hn::Eq(falling[a], falling[b]));
    if constexpr (kColumns == Columns::may_repeat)
      is_attack = hn::Or(is_attack, hn::Eq(columns[a], columns[b]));
    return hn::VecFromMask(kTag, is_attack);
  };
  auto of_even_lanes = hn::Zero(kPairs);
  auto of_odd_lanes = hn::Zero(kPairs);
  // Two rows at a time are compared with all those above. Their attacks still fit a byte.
  for (std::size_t row = genes % 2; row < genes; row += 2) {
    Bytes upper = hn::Zero(kTag);
    Bytes lower = attack(row, row + 1);
    HWY_UNROLL(2)
    for (std::size_t above = 0; above < row; ++above) {
      upper = hn::Add(upper, attack(row, above));
      lower = hn::Add(lower, attack(row + 1, above));
    }
    const auto pairs = hn::BitCast(kPairs, hn::Sub(hn::Zero(kTag), hn::Add(upper, lower)));
    of_even_lanes = hn::Add(of_even_lanes, hn::And(pairs, hn::Set(kPairs, 0xFF)));
    of_odd_lanes = hn::Add(of_odd_lanes, hn::ShiftRight<8>(pairs));
  }
  std::array<std::uint16_t, kLanes> conflicts;
  hn::StoreInterleaved2(of_even_lanes, of_odd_lanes, kPairs, conflicts.data());
  return conflicts;
}

void count_group(const BoardGroup& group, Conflicts* conflicts, Columns kind) {
  using enum Columns;
  GeneVectors columns;
  std::array<const std::uint8_t*, kLanes> genomes;
  for (Index first = 0; first < group.boards; first += kLanes) {
    const Index boards = std::min(kLanes, group.boards - first);
    // Lanes beyond the last board repeat it.
    for (Index i = 0; i < kLanes; ++i)
      genomes[i] = group.genomes + ((first + std::min(i, boards - 1)) * group.stride);
    load_boards(genomes.data(), group.genes, columns);
    const auto counts = kind == distinct ? count_lanes<distinct>(columns, group.genes)
                                         : count_lanes<may_repeat>(columns, group.genes);
    std::copy_n(counts.begin(), boards, conflicts + first);
  }
}

#endif

}  // namespace
}  // namespace nqueens::genetic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::genetic {

HWY_EXPORT(has_vectors);
HWY_EXPORT(mate_group);
HWY_EXPORT(count_group);

bool can_group_boards() { return HWY_DYNAMIC_DISPATCH(has_vectors)(); }

void cross_group(Crossover crossover, const GroupMatings& matings, const BoardGroup& children) {
  HWY_DYNAMIC_DISPATCH(mate_group)(crossover, matings, children);
}

void score_group(const BoardGroup& group, Conflicts* conflicts, Columns columns) {
  HWY_DYNAMIC_DISPATCH(count_group)(group, conflicts, columns);
}

}  // namespace nqueens::genetic
#endif
