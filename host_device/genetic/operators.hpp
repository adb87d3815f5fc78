// The tables of operators. A row ties an enumerator to its name and its function. The breeder, the
// flags, the files, the figures and the tests all take their lists from here.
#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

#include "host_device/genetic/crossover.hpp"
#include "host_device/genetic/cycle_crossover.hpp"
#include "host_device/genetic/mutation.hpp"
#include "host_device/genetic/selection.hpp"

namespace nqueens::genetic {

/// The segment that is drawn for a crossover.
enum class SegmentKind : std::uint8_t {
  none,
  prefix,  ///< From the first gene up to a cut.
  any,     ///< One gene or more.
};

template <class Kind>
struct OperatorRow {
  Kind id;
  const char* name;
  SegmentKind segment = SegmentKind::none;
};

// A function template can be passed only inside a lambda.
#define NQUEENS_OPERATOR(function) [](auto&&... arguments) { return function(arguments...); }

/// Calls `row(OperatorRow<Kind>, function)` for each operator of a kind.
template <class Kind, class Row>
NQUEENS_HOST_DEVICE void for_each_operator(Row row) {
  if constexpr (std::is_same_v<Kind, Selection>) {
    row({Selection::tournament, "tournament"}, NQUEENS_OPERATOR(tournament_selection));
    row({Selection::roulette, "roulette"}, NQUEENS_OPERATOR(roulette_selection));
    row({Selection::rank, "rank"}, NQUEENS_OPERATOR(rank_selection));
  } else if constexpr (std::is_same_v<Kind, Crossover>) {
    row({Crossover::cutfill, "cutfill", SegmentKind::prefix}, NQUEENS_OPERATOR(order_crossover));
    row({Crossover::pmx, "pmx", SegmentKind::any}, NQUEENS_OPERATOR(partially_map));
    row({Crossover::multi, "multi"}, NQUEENS_OPERATOR(multi_cut));
    row({Crossover::order, "order", SegmentKind::any}, NQUEENS_OPERATOR(order_crossover));
    row({Crossover::cycle, "cycle"}, NQUEENS_OPERATOR(cycle_crossover));
    row({Crossover::uniform, "uniform"}, NQUEENS_OPERATOR(uniform_crossover));
  } else {
    row({Mutation::swap, "swap"}, NQUEENS_OPERATOR(swap_mutation));
    row({Mutation::bitwise, "bitwise"}, NQUEENS_OPERATOR(bitwise_mutation));
    row({Mutation::inversion, "inversion"}, NQUEENS_OPERATOR(inversion_mutation));
    row({Mutation::scramble, "scramble"}, NQUEENS_OPERATOR(scramble_mutation));
    row({Mutation::insertion, "insertion"}, NQUEENS_OPERATOR(insertion_mutation));
    row({Mutation::conflict, "conflict"}, NQUEENS_OPERATOR(conflict_mutation));
  }
}

#undef NQUEENS_OPERATOR

/// Calls `use` with the operator's function.
template <class Kind, class Use>
NQUEENS_HOST_DEVICE void with_operator(Kind id, Use use) {
  for_each_operator<Kind>([&](OperatorRow<Kind> row, auto function) {
    if (row.id == id) use(function);
  });
}

/// The name is empty if `id` is not an enumerator.
template <class Kind>
NQUEENS_HOST_DEVICE OperatorRow<Kind> operator_row(Kind id) {
  OperatorRow<Kind> found{id, ""};
  for_each_operator<Kind>([&](OperatorRow<Kind> row, auto /*function*/) {
    if (row.id == id) found = row;
  });
  return found;
}

#ifndef __CUDACC__
template <class Kind>
std::vector<Kind> all_operators() {
  std::vector<Kind> all;
  for_each_operator<Kind>([&](OperatorRow<Kind> row, auto /*function*/) { all.push_back(row.id); });
  return all;
}
#endif

}  // namespace nqueens::genetic
