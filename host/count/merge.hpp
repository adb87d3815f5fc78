// The part of `merge` that `status` shares.
#pragma once

#include <vector>

#include "host/count/journal/contents.hpp"
#include "host/count/journal/coverage.hpp"
#include "nqueens/journal.hpp"

namespace nqueens {

struct JournalSum {
  MergeResult result;
  journal::Terms terms;  ///< The records that make up `result.total`.
  std::vector<journal::Source> sources;
};

/// The largest shard count in any header. Missing work is reported in shards of that size.
[[nodiscard]] int most_shards(const std::vector<Shard>& shards);

/// Does all of `merge` but its table. Throws `Stopped`.
[[nodiscard]] JournalSum add_up(journal::Contents contents, const MergeOptions& options);

}  // namespace nqueens
