#include "host/count/journal/coverage.hpp"

#include <algorithm>
#include <deque>
#include <tuple>

#include "host/count/journal/record_ends.hpp"
#include "host/support/stop.hpp"

namespace nqueens::journal {

UnitRange units_of_shard(Shard shard, std::uint64_t all_units) {
  const auto boundary = [&](int shards_before) {
    return static_cast<std::uint64_t>(Uint128{all_units} * shards_before / shard.count);
  };
  const std::uint64_t first = boundary(shard.index - 1);
  return {first, boundary(shard.index - 1 + shard.parts) - first};
}

void sort(StoredRecords& records, const std::stop_token& stop) {
  StopPoll poll(stop);
  const auto before = [&poll](const StoredRecord& a, const StoredRecord& b) {
    poll.tick();
    return std::tie(a.units.first, b.units.size, a.time) <
           std::tie(b.units.first, a.units.size, b.time);
  };
  if (!std::ranges::is_sorted(records, before)) std::ranges::sort(records, before);
  const auto is_repeat = [](const StoredRecord& a, const StoredRecord& b) {
    return a.units == b.units && a.solutions == b.solutions;
  };
  records.erase(std::ranges::unique(records, is_repeat).begin(), records.end());
}

Coverage cover(std::span<const UnitRange> ranges, StoredRecords& records) {
  Coverage coverage;
  auto kept = records.begin();
  auto record = records.begin();
  for (const UnitRange& range : ranges) {
    std::uint64_t next = range.first;
    for (; record != records.end() && record->units.first < end_of(range); ++record) {
      if (record->units.first < next || end_of(record->units) > end_of(range)) continue;
      if (record->units.first > next) coverage.gaps.push_back({next, record->units.first - next});
      coverage.done.add(*record);
      next = end_of(record->units);
      *kept++ = *record;
    }
    if (next < end_of(range)) coverage.gaps.push_back({next, end_of(range) - next});
  }
  records.erase(kept, records.end());
  return coverage;
}

bool overlap(const StoredRecords& records) {
  return std::ranges::adjacent_find(records, [](const Record& a, const Record& b) {
           return end_of(a.units) > b.units.first;
         }) != records.end();
}

// A breadth-first search over the records' ends. Following a record forwards adds it and is free.
// Following one backwards subtracts it, and is tried only when nothing else is left.
std::optional<Terms> find_terms(UnitRange units, const StoredRecords& records,
                                const std::stop_token& stop) {
  StopPoll poll(stop);
  const RecordEnds ends(records);
  if (!ends.has(units.first) || !ends.has(end_of(units))) return std::nullopt;
  std::vector<const StoredRecord*> by_end;
  for (const StoredRecord& record : records) by_end.push_back(&record);
  const auto end_unit = [](const StoredRecord* record) { return end_of(record->units); };
  const auto first_unit = [](const StoredRecord& record) { return record.units.first; };
  std::ranges::sort(by_end, {}, [&](const StoredRecord* record) {
    return std::pair(end_unit(record), record->units.first);
  });

  struct Step {
    std::uint64_t to;
    const StoredRecord* along;
  };
  std::vector<const StoredRecord*> reached_along(ends.size());
  for (std::deque<Step> steps{{units.first, nullptr}}; !steps.empty();) {
    poll.tick();
    const Step step = steps.front();
    steps.pop_front();
    if (step.along != nullptr) {
      const StoredRecord*& along = reached_along[ends.index_of(step.to)];
      if (along != nullptr || step.to == units.first) continue;
      along = step.along;
    }
    for (const StoredRecord& record : std::ranges::equal_range(records, step.to, {}, first_unit)) {
      steps.push_front({end_of(record.units), &record});
    }
    for (const StoredRecord* record : std::ranges::equal_range(by_end, step.to, {}, end_unit)) {
      if (record != step.along) steps.push_back({record->units.first, record});
    }
  }

  Terms terms;
  for (std::uint64_t at = end_of(units); at != units.first;) {
    poll.tick();
    const StoredRecord* record = reached_along[ends.index_of(at)];
    if (record == nullptr) return std::nullopt;
    const bool is_forwards = end_of(record->units) == at;
    (is_forwards ? terms.added : terms.subtracted).push_back(*record);
    at = is_forwards ? record->units.first : end_of(record->units);
  }
  std::ranges::reverse(terms.added);
  return terms;
}

std::vector<UnitRange> units_in_no_record(UnitRange units, const StoredRecords& records) {
  std::vector<UnitRange> gaps;
  std::uint64_t next = units.first;
  for (const Record& record : records) {
    if (record.units.first >= end_of(units)) break;
    if (record.units.first > next) gaps.push_back({next, record.units.first - next});
    next = std::max(next, end_of(record.units));
  }
  if (next < end_of(units)) gaps.push_back({next, end_of(units) - next});
  return gaps;
}

}  // namespace nqueens::journal
