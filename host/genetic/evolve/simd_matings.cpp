// Highway compiles this file once for each instruction set, and picks one at run time. The compiler
// vectorises its loops over the lanes.
#include "host/genetic/evolve/simd_matings.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "host/genetic/evolve/simd_matings.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::genetic::HWY_NAMESPACE {
namespace {

using Lanes = Matings::Lanes;

[[gnu::flatten]] Lanes plan_lanes(const Layout& layout, const Rules& rules, const Conflicts* scores,
                                  const PhiloxRow* words, Matings& __restrict matings) {
  const Index entrants = std::max<Index>(layout.tournament, 1);  // So GCC sees row 0 set.
  Lanes is_wrong{};
  const auto random_at = [&](Index word, Index lane) {
    return Random<LaneOfTable>(0, {}, {words + word, lane, &is_wrong[lane]});
  };
  std::array<Lanes, kMaxLaneEntrants> drawn;
  std::array<Lanes, kMaxLaneEntrants> own_scores;
  for (Index draw = 0; draw < entrants; ++draw) {
    for (Index lane = 0; lane < kMatingLanes; ++lane)
      drawn[draw][lane] = random_at(draw, lane).below(layout.population);
  }
  // All the loads come together, so that a large population's cache misses overlap.
  for (Index draw = 0; draw < entrants; ++draw) {
    HWY_UNROLL(8)
    for (Index lane = 0; lane < kMatingLanes; ++lane)
      own_scores[draw][lane] = static_cast<Index>(scores[drawn[draw][lane]]);
  }
  Lanes winner = drawn[0];
  Lanes runner_up = winner;
  Lanes best_score = own_scores[0];
  Lanes second_score;
  second_score.fill(~Index{0});
  for (Index draw = 1; draw < entrants; ++draw) {
    for (Index lane = 0; lane < kMatingLanes; ++lane) {
      enter_tournament(drawn[draw][lane], own_scores[draw][lane], winner[lane], runner_up[lane],
                       best_score[lane], second_score[lane]);
    }
  }
  const auto plan = [&](SegmentKind kind) {
    for (Index lane = 0; lane < kMatingLanes; ++lane) {
      auto random = random_at(entrants, lane);
      matings.set(lane, plan_crossover({winner[lane], runner_up[lane]}, layout.genes,
                                       rules.crossover_chance, kind, random));
    }
  };
  // Each loop is compiled with its kind known, and so has no branch.
  const SegmentKind kind = operator_row(rules.crossover).segment;
  if (kind == SegmentKind::any) {
    plan(SegmentKind::any);
  } else if (kind == SegmentKind::prefix) {
    plan(SegmentKind::prefix);
  } else {
    plan(SegmentKind::none);
  }
  return is_wrong;
}

}  // namespace
}  // namespace nqueens::genetic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::genetic {

HWY_EXPORT(plan_lanes);

Matings::Lanes plan_in_lanes(const Layout& layout, const Rules& rules, const Conflicts* scores,
                             const PhiloxRow* words, Matings& matings) {
  return HWY_DYNAMIC_DISPATCH(plan_lanes)(layout, rules, scores, words, matings);
}

}  // namespace nqueens::genetic
#endif
