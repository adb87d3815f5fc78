// Highway compiles this file once for each instruction set, and picks one at run time.
#include "host/genetic/evolve/simd_pair_fitness.hpp"

#include <array>
#include <cstdint>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/genetic/evolve/simd_pair_fitness.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::genetic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using detail::Conflicts;
using detail::Index;

/// Up to this N, a diagonal's number fits in one byte.
constexpr Index kLargestSmallBoard = 64;

constexpr auto kRowNumbers = [] {
  std::array<std::uint8_t, kLargestSmallBoard> rows{};
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}();

/// Two queens `distance` rows apart attack each other if their columns also differ by `distance`.
template <class Gene>
Conflicts count_pairs(const Gene* genes, Index count, Index nearest, Index farthest) {
  constexpr hn::ScalableTag<Gene> kTag;
  constexpr auto kLanes = static_cast<Index>(hn::MaxLanes(kTag));
  const auto ones = hn::Set(kTag, 1);
  auto distances = hn::Set(kTag, static_cast<Gene>(nearest));
  const auto on_one_diagonal = [&](Index row, Index distance) HWY_ATTR {
    const auto upper = hn::LoadU(kTag, genes + row);
    const auto lower = hn::LoadU(kTag, genes + row + distance);
    return hn::Eq(hn::Sub(hn::Max(upper, lower), hn::Min(upper, lower)), distances);
  };
  Conflicts conflicts = 0;
  for (Index distance = nearest; distance < farthest; ++distance) {
    const Index pairs = count - distance;
    Index row = 0;
    for (; row + kLanes < pairs; row += kLanes) {
      conflicts += hn::CountTrue(kTag, on_one_diagonal(row, distance));
    }
    conflicts +=
        hn::CountTrue(kTag, hn::And(on_one_diagonal(row, distance), hn::FirstN(kTag, pairs - row)));
    distances = hn::Add(distances, ones);
  }
  return conflicts;
}

/// Counts all the pairs of a small board. Each queen is compared with the next N/2 queens, wrapping
/// round: at N=5, row 3 meets rows 4 and 0. That covers each pair once with half as many vectors as
/// `count_pairs`, and keeps them full.
Conflicts count_round_the_board(const std::uint8_t* genes, Index count) {
  constexpr hn::CappedTag<std::uint8_t, 32> kTag;
  constexpr auto kLanes = static_cast<Index>(hn::MaxLanes(kTag));
  // The queens' diagonal numbers, stored twice in a row so that a load can wrap round. Lanes beyond
  // the board are compared too, and masked afterwards.
  std::array<std::uint8_t, std::size_t{2} * (kLargestSmallBoard + kLanes)> rising;
  std::array<std::uint8_t, rising.size()> falling;
  for (const Index lap : {Index{0}, count}) {
    for (Index row = 0; row < count; row += kLanes) {
      const auto columns = hn::LoadU(kTag, genes + row);
      const auto rows = hn::LoadU(kTag, &kRowNumbers[row]);
      hn::StoreU(hn::Add(columns, rows), kTag, &rising[lap + row]);
      hn::StoreU(hn::Sub(columns, rows), kTag, &falling[lap + row]);
    }
  }
  constexpr hn::Repartition<std::uint64_t, decltype(kTag)> kSums;
  auto total = hn::Zero(kSums);
  for (Index row = 0; row < count; row += kLanes) {
    const auto own_rising = hn::LoadU(kTag, &rising[row]);
    const auto own_falling = hn::LoadU(kTag, &falling[row]);
    const auto minus_one_if_attacking = [&](Index ahead) HWY_ATTR {
      return hn::VecFromMask(kTag,
                             hn::Or(hn::Eq(own_rising, hn::LoadU(kTag, &rising[row + ahead])),
                                    hn::Eq(own_falling, hn::LoadU(kTag, &falling[row + ahead]))));
    };
    auto attacks = hn::Zero(kTag);
    for (Index ahead = 1; 2 * ahead < count; ++ahead)
      attacks = hn::Sub(attacks, minus_one_if_attacking(ahead));
    // For even N, two queens N/2 apart would meet twice, so only the upper one counts the pair.
    if (count % 2 == 0 && row < count / 2) {
      attacks = hn::Sub(attacks, hn::IfThenElseZero(hn::FirstN(kTag, (count / 2) - row),
                                                    minus_one_if_attacking(count / 2)));
    }
    total = hn::Add(total, hn::SumsOf8(hn::IfThenElseZero(hn::FirstN(kTag, count - row), attacks)));
  }
  return hn::GetLane(hn::SumOfLanes(kSums, total));
}

// Highway 1.0 cannot dispatch a template.
Conflicts count_pairs_of_width(const void* genes, std::size_t gene_bytes, Index count,
                               Index nearest, Index farthest) {
  if (gene_bytes == 1 && count <= kLargestSmallBoard && nearest == 1 && farthest == count)
    return count_round_the_board(static_cast<const std::uint8_t*>(genes), count);
  if (gene_bytes == 1)
    return count_pairs(static_cast<const std::uint8_t*>(genes), count, nearest, farthest);
  if (gene_bytes == 2)
    return count_pairs(static_cast<const std::uint16_t*>(genes), count, nearest, farthest);
  return count_pairs(static_cast<const std::uint32_t*>(genes), count, nearest, farthest);
}

}  // namespace
}  // namespace nqueens::genetic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::genetic {

using detail::Conflicts;
using detail::Index;

HWY_EXPORT(count_pairs_of_width);

template <class Gene>
Conflicts conflicts_by_pairs(const Gene* genes, Index count, Index nearest, Index farthest) {
  return HWY_DYNAMIC_DISPATCH(count_pairs_of_width)(genes, sizeof(Gene), count, nearest, farthest);
}

template Conflicts conflicts_by_pairs(const std::uint8_t*, Index, Index, Index);
template Conflicts conflicts_by_pairs(const std::uint16_t*, Index, Index, Index);
template Conflicts conflicts_by_pairs(const std::uint32_t*, Index, Index, Index);

}  // namespace nqueens::genetic
#endif
