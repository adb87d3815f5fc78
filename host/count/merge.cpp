// `nqueens::merge`: adds up several journals of one count, or says which shards are missing.
#include <fmt/format.h>

#include <algorithm>

#include "host/count/journal/coverage.hpp"
#include "host/count/journal/reader.hpp"
#include "host/count/unique.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/journal.hpp"

namespace nqueens {
namespace {

using journal::ParsedJournal;

/// Combines the journals' records. The result's `shard` is the one with the largest shard count, so
/// missing work is reported in the smallest shards.
ParsedJournal read_all(const std::vector<std::filesystem::path>& paths, const Control& control) {
  ParsedJournal all;
  std::filesystem::path first_path;
  for (const std::filesystem::path& path : paths) {
    const ParsedJournal one =
        journal::read(path, control, all.run ? std::optional(all.run->board) : std::nullopt);
    if (!one.run) {
      control.note(fmt::format("'{}' is empty", path.string()));
      continue;
    }
    if (!all.run) {
      all.run = one.run;
      all.units = one.units;
      first_path = path;
    } else if (one.run != all.run) {
      throw InputError(fmt::format("'{}' is of another run: it counts {}, and '{}' {}",
                                   path.string(), one.run->describe(), first_path.string(),
                                   all.run->describe()));
    }
    if (one.shard && (!all.shard || one.shard->count > all.shard->count)) all.shard = one.shard;
    all.records.insert(all.records.end(), one.records.begin(), one.records.end());
    all.withdrawn.insert(all.withdrawn.end(), one.withdrawn.begin(), one.withdrawn.end());
  }
  // Drop withdrawn records from every journal, because an older copy of a journal still has them.
  const auto first_unit = [](const Record& record) { return record.units.first; };
  std::ranges::sort(all.withdrawn, {}, first_unit);
  std::erase_if(all.records, [&](const Record& record) {
    return std::ranges::any_of(
        std::ranges::equal_range(all.withdrawn, record.units.first, {}, first_unit),
        [&](const Record& each) { return journal::is_same(each, record); });
  });
  return all;
}

/// Which of `count` shards overlap a gap. The gaps must be sorted.
std::vector<Shard> shards_touching(const std::vector<UnitRange>& gaps, int count,
                                   std::uint64_t all_units) {
  std::vector<Shard> shards;
  auto gap = gaps.begin();
  for (Shard shard{1, count}; shard.index <= count; ++shard.index) {
    const UnitRange units = journal::units_of_shard(shard, all_units);
    while (gap != gaps.end() && end_of(*gap) <= units.first) ++gap;
    if (gap != gaps.end() && units.size > 0 && gap->first < end_of(units)) shards.push_back(shard);
  }
  return shards;
}

}  // namespace

MergeResult merge(const std::vector<std::filesystem::path>& journals, const MergeOptions& options) {
  ParsedJournal all = read_all(journals, options.control);
  if (!all.run)
    throw InputError("there is nothing to merge: give the journals of a count's shards");
  MergeResult result{.board = all.run->board, .engine = all.run->engine, .units_total = all.units};
  if (const auto units = journal::find_disagreement(all.records)) {
    result.disagreement = UnitRange{units->first, units->size};
    return result;
  }
  const UnitRange whole{0, all.units};
  if (const std::optional<Uint128> total = journal::deduce_total(whole, all.records)) {
    result.total = *total;
    result.units_done = all.units;
    if (options.unique) result.unique = count_unique(result.board, *total, options.control.stop);
    result.complete = !options.unique || !options.control.stop.stop_requested();
    if (!result.complete) result.unique.reset();
    return result;
  }
  const journal::Coverage coverage = journal::cover(whole, all.records);
  result.total = coverage.done.solutions;
  result.units_done = coverage.done.units;
  // Records may cover every unit and still give no total, if they overlap without sharing an end.
  // Then report the gaps between the records that `cover` could add up.
  const std::vector<UnitRange> unrecorded = journal::units_in_no_record(whole, all.records);
  result.missing = shards_touching(unrecorded.empty() ? coverage.gaps : unrecorded,
                                   all.shard.value_or(Shard{}).count, all.units);
  return result;
}

}  // namespace nqueens
