#include "host/count/resume.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

void require_same_count(const journal::Contents& contents, const journal::RunIdentity& run,
                        const Board& board, const CountOptions& options, const std::string& name) {
  const bool has_shard =
      contents.shards.empty() || std::ranges::count(contents.shards, options.shard) > 0;
  if (run.board != board || (options.engine != Engine::automatic && options.engine != run.engine) ||
      !has_shard) {
    const Shard shard = has_shard ? options.shard : contents.shards.front();
    throw InputError(fmt::format(
        "'{}' is the journal of another run, {}{}; give the same options, or another file", name,
        run.describe(),
        has_shard && shard == Shard{} ? "" : fmt::format(", shard {}", to_string(shard))));
  }
  // If the header is damaged, only the records' units can show that the shard is another one.
  const UnitRange own = journal::units_of_shard(options.shard, contents.units);
  const auto is_outside = [&](const Record& record) {
    return record.units.first < own.first || end_of(record.units) > end_of(own);
  };
  if (contents.shards.empty() && (std::ranges::any_of(contents.records, is_outside) ||
                                  std::ranges::any_of(contents.unchecked, is_outside))) {
    throw InputError(fmt::format("'{}' is the journal of another shard", name));
  }
}

}  // namespace

std::optional<EarlierWork> find_earlier_work(journal::Contents contents, const Board& board,
                                             const CountOptions& options) {
  if (!contents.run) return std::nullopt;
  const journal::RunIdentity run = *contents.run;
  const std::string name = options.journal.value_or("").string();
  require_same_count(contents, run, board, options, name);
  journal::sort(contents.records, options.control.stop);
  if (const auto units = journal::find_disagreement(contents.records, options.control.stop)) {
    throw InputError(fmt::format("'{}' has records that disagree, about units {} to {}", name,
                                 units->first, end_of(*units) - 1));
  }
  const std::array own{journal::units_of_shard(options.shard, contents.units)};
  journal::Coverage checked = journal::cover(own, contents.records);
  const bool will_be_written = !checked.gaps.empty() || contents.shards.empty();
  if (will_be_written && !contents.order_dependent.empty()) {
    // Writing makes it a journal of version 2, in which these no longer count.
    std::erase_if(contents.records, [&](const journal::StoredRecord& record) {
      return record.is_version_1() && contents.order_dependent.contains(record.units);
    });
    checked = journal::cover(own, contents.records);
  }
  return EarlierWork{.header = {run, contents.units, options.shard},
                     .done = checked.done,
                     .gaps = std::move(checked.gaps),
                     .lacks_header = contents.shards.empty(),
                     .was_killed = !contents.unchecked.empty()};
}

}  // namespace nqueens
