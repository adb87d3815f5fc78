// `nqueens::merge`: adds up several journals of one count, or says which shards are missing.
#include "host/count/merge.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "host/count/burnside.hpp"
#include "host/count/journal/disagreement.hpp"
#include "host/count/journal/reader.hpp"
#include "host/count/record_table.hpp"
#include "host/support/stop.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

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

/// Chooses the records to add up, and finds what is missing.
void choose_terms(journal::Contents& contents, JournalSum& sum, const std::stop_token& stop) {
  const std::array whole{UnitRange{0, contents.units}};
  const std::vector<UnitRange> unrecorded = journal::units_in_no_record(whole[0], contents.records);
  // Overlapping records may give a total that `cover` would miss.
  if (unrecorded.empty() && journal::overlap(contents.records)) {
    if (std::optional<journal::Terms> terms =
            journal::find_terms(whole[0], contents.records, stop)) {
      sum.terms = std::move(*terms);
      return;
    }
  }
  const std::vector<UnitRange> gaps = journal::cover(whole, contents.records).gaps;
  // Records may cover every unit and still give no total, if they overlap without sharing an end.
  // Then report the gaps between the records that `cover` could add up.
  sum.result.missing = shards_touching(unrecorded.empty() ? gaps : unrecorded,
                                       most_shards(contents.shards), contents.units);
  journal::sort(contents.unchecked, stop);
  sum.result.units_unchecked = journal::cover(gaps, contents.unchecked).done.units;
  sum.terms.added = std::move(contents.records);
  sum.terms.added.insert(sum.terms.added.end(), contents.unchecked.begin(),
                         contents.unchecked.end());
}

}  // namespace

int most_shards(const std::vector<Shard>& shards) {
  return shards.empty() ? 1 : std::ranges::max(shards, {}, &Shard::count).count;
}

JournalSum add_up(journal::Contents contents, const MergeOptions& options) {
  if (!contents.run) throw InputError("there is nothing to add up: give the journals of a count");
  JournalSum sum{{.board = contents.run->board,
                  .engine = contents.run->engine,
                  .numbering = contents.run->numbering,
                  .units_total = contents.units},
                 {},
                 std::move(contents.sources)};
  MergeResult& result = sum.result;
  journal::sort(contents.records, options.control.stop);
  result.disagreement = journal::find_disagreement(contents.records, options.control.stop);
  if (result.disagreement) return sum;

  choose_terms(contents, sum, options.control.stop);
  WorkTotals done;
  for (const Record& record : sum.terms.added) done.add(record);
  for (const Record& record : sum.terms.subtracted) done.subtract(record);
  result.total = done.solutions;
  result.units_done = done.units;
  if (!result.missing.empty()) return sum;

  CountOptions counted;
  counted.unique = options.unique;
  counted.control = options.control;
  TotalCheck check = check_total(result.board, result.total, counted);
  result.complete = check.is_sound;
  result.unique = check.unique;
  result.why_impossible = std::move(check.why_impossible);
  return sum;
}

MergeResult merge(const std::vector<std::filesystem::path>& journals, const MergeOptions& options) {
  if (options.table) require_replaceable_table(*options.table, journals);
  try {
    const JournalSum sum = add_up(journal::read(journals, options.control), options);
    if (options.table && !sum.result.disagreement) {
      write_record_table(*options.table, sum.terms, sum.sources, options.control.stop);
    }
    return sum.result;
  } catch (const Stopped&) {
    return {};
  }
}

}  // namespace nqueens
