// The `to_string` functions of the public types.
#include <fmt/format.h>

#include "host_device/genetic/operators.hpp"
#include "host_device/piece.hpp"
#include "nqueens/count.hpp"
#include "nqueens/evolve.hpp"
#include "nqueens/run.hpp"
#include "nqueens/sample.hpp"
#include "nqueens/solve.hpp"
#include "nqueens/uint128.hpp"
#include "nqueens/verify.hpp"

namespace nqueens {

std::string to_string(Uint128 value) { return fmt::format("{}", value); }

std::string_view to_string(Backend backend) {
  switch (backend) {
    case Backend::cpu:
      return "cpu";
    case Backend::cuda:
      return "cuda";
    case Backend::automatic:
      break;
  }
  return "auto";
}

std::string to_string(Shard shard) {
  const std::string last = std::to_string(shard.index + shard.parts - 1);
  return (shard.parts == 1 ? last : std::to_string(shard.index) + ".." + last) + '/' +
         std::to_string(shard.count);
}

std::string_view to_string(HeatmapMethod method) {
  if (method == HeatmapMethod::automatic) return "auto";
  return method == HeatmapMethod::exact ? "exact" : "estimate";
}

std::string_view to_string(SolveMethod method) {
  if (method == SolveMethod::automatic) return "auto";
  if (method == SolveMethod::backtrack) return "backtrack";
  return method == SolveMethod::local ? "local" : "construct";
}

std::string_view to_string(AttackLine line) {
  if (line == AttackLine::row) return "row";
  if (line == AttackLine::column) return "column";
  if (line == AttackLine::knight) return "knight's move";
  return line == AttackLine::rising_diagonal ? "rising diagonal" : "falling diagonal";
}

std::string_view to_string(RuleSet rules) { return piece_of(rules).name; }

std::string_view to_string(Rotation rotation) {
  return rotation == Rotation::half_turn ? "half-turn" : "quarter-turn";
}

std::string_view to_string(Crossover crossover) { return genetic::operator_row(crossover).name; }

std::string_view to_string(Mutation mutation) { return genetic::operator_row(mutation).name; }

std::string_view to_string(Selection selection) { return genetic::operator_row(selection).name; }

std::string_view to_string(FitnessMethod method) {
  if (method == FitnessMethod::automatic) return "auto";
  return method == FitnessMethod::pairs ? "pairs" : "tally";
}

}  // namespace nqueens
