// Works out what a count must still do, from what its journal holds.
#pragma once

#include <string>
#include <vector>

#include "host/count/journal/contents.hpp"
#include "host/count/journal/coverage.hpp"

namespace nqueens {

struct EarlierWork {
  journal::Header header;
  WorkTotals done;              ///< Checked work.
  std::vector<UnitRange> gaps;  ///< To be counted.
  bool lacks_header = false;    ///< Every header is damaged.
  /// A run left unchecked records. They are in `gaps`: a device that miscounts now and then leaves
  /// the same journal as a sound one, if it is killed before it is caught.
  bool was_killed = false;
};

/// Nothing if the journal is empty. Throws `InputError` if it is of another count, or contradicts
/// itself. If it is large, this may throw `Stopped`.
[[nodiscard]] std::optional<EarlierWork> find_earlier_work(journal::Contents contents,
                                                           const Board& board,
                                                           const CountOptions& options);

}  // namespace nqueens
