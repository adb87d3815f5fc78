// What a heap of records adds up to. They may overlap, since batches fall differently in each run.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/schedule/record.hpp"
#include "nqueens/count.hpp"

namespace nqueens::journal {

/// Unit numbers are scrambled, so equal stretches take equal time.
[[nodiscard]] UnitRange units_of(Shard shard, std::uint64_t all_units);

struct Coverage {
  Tally done;
  std::vector<UnitRange> gaps;
};

// These sort the records.

/// From records that lie within `units` and do not overlap.
[[nodiscard]] Coverage cover(UnitRange units, std::vector<Record>& records);

/// The units of a record that the others contradict, if there is one.
[[nodiscard]] std::optional<UnitRange> find_disagreement(std::vector<Record>& records);

/// The count of the units, if it follows from the records by any adding and subtracting.
[[nodiscard]] std::optional<Uint128> deduce_total(UnitRange units, std::vector<Record>& records);

/// The parts of `units` that no record touches.
[[nodiscard]] std::vector<UnitRange> untouched(UnitRange units, std::vector<Record>& records);

}  // namespace nqueens::journal
