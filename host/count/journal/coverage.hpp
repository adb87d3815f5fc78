// Works out which units a set of records covers, and their total. Records may overlap, because each
// run divides the units into different batches.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "host/schedule/record.hpp"
#include "nqueens/count.hpp"

namespace nqueens::journal {

/// A shard's units. Unit numbers are scrambled, so ranges of equal size take about equal time.
[[nodiscard]] UnitRange units_of_shard(Shard shard, std::uint64_t all_units);

struct Coverage {
  WorkTotals done;
  std::vector<UnitRange> gaps;  ///< The units that `done` leaves out, in order.
};

// The functions below sort `records` in place.

/// Adds up the records that lie within `units`, skipping any that overlaps one already added.
[[nodiscard]] Coverage cover(UnitRange units, std::vector<Record>& records);

/// The units of a record that the others contradict, if there is one.
[[nodiscard]] std::optional<UnitRange> find_disagreement(std::vector<Record>& records);

/// The solutions in `units`, if adding and subtracting records can give that number.
[[nodiscard]] std::optional<Uint128> deduce_total(UnitRange units, std::vector<Record>& records);

/// Differs from the gaps of `cover` where records overlap, since this skips no record.
[[nodiscard]] std::vector<UnitRange> units_in_no_record(UnitRange units,
                                                        std::vector<Record>& records);

}  // namespace nqueens::journal
