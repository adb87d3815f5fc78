// `nqueens::status`: how far a count is, from its journals alone.
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "host/count/batch_sample.hpp"
#include "host/count/journal/device_list.hpp"
#include "host/count/journal/reader.hpp"
#include "host/count/merge.hpp"
#include "host/support/stop.hpp"

namespace nqueens {
namespace {

/// What one source has contributed.
struct SourceWork {
  std::uint64_t units = 0;
  std::uint64_t records = 0;
  journal::Milliseconds last_time = 0;
  journal::Milliseconds longest_gap = 0;  ///< Roughly: the records are not quite in order of time.

  [[nodiscard]] double seconds() const { return static_cast<double>(last_time + 1) / 1000; }
};

std::vector<SourceWork> work_by_source(const JournalSum& sum) {
  std::vector<SourceWork> all(sum.sources.size());
  for (const journal::StoredRecord& record : sum.terms.added) {
    SourceWork& work = all[record.source];
    work.units += record.units.size;
    ++work.records;
    if (record.time <= work.last_time) continue;
    work.longest_gap = std::max(work.longest_gap, record.time - work.last_time);
    work.last_time = record.time;
  }
  return all;
}

/// The start and the end of a source's work, in seconds since 1970.
using Period = std::pair<double, double>;

/// The time that lies in any of the periods. The threads of one CPU work at the same time.
double seconds_in(std::vector<Period> periods) {
  std::ranges::sort(periods);
  double seconds = 0;
  double reached = 0;
  for (const auto& [start, end] : periods) {
    seconds += std::max(0.0, end - std::max(start, reached));
    reached = std::max(reached, end);
  }
  return seconds;
}

std::vector<StatusResult::Worker> list_workers(const JournalSum& sum,
                                               const std::vector<SourceWork>& work) {
  const journal::DeviceList list = journal::list_devices(sum.sources, sum.terms.added);
  std::vector<StatusResult::Worker> workers(list.devices.size());
  std::vector<std::vector<Period>> periods(workers.size());
  for (std::size_t source = 0; source < work.size(); ++source) {
    if (work[source].units == 0) continue;
    const std::size_t device = list.of_source[source];
    workers[device].units += work[source].units;
    if (const std::optional<double> end = sum.sources[source].time_of(work[source].last_time)) {
      periods[device].emplace_back(*end - work[source].seconds(), *end);
      workers[device].last_record_time = std::max(workers[device].last_record_time, end);
    }
  }
  for (std::size_t device = 0; device < workers.size(); ++device) {
    StatusResult::Worker& worker = workers[device];
    worker.info = list.devices[device];
    if (periods[device].empty()) continue;
    worker.units_per_second = static_cast<double>(worker.units) / seconds_in(periods[device]);
  }
  return workers;
}

/// The units per second of the sources that were still working when the latest record was made.
double latest_speed(const std::vector<journal::Source>& sources,
                    const std::vector<SourceWork>& work) {
  // A source has stopped if it has been silent for this many of its usual gaps between records.
  // One that reports a piece at a time has many short gaps, so its longest counts too.
  constexpr double kSilentGaps = 10;
  const auto end_of_source = [&](std::size_t source) {
    return work[source].units > 0 ? sources[source].time_of(work[source].last_time) : std::nullopt;
  };
  double latest = 0;
  for (std::size_t source = 0; source < sources.size(); ++source) {
    latest = std::max(latest, end_of_source(source).value_or(0));
  }
  double speed = 0;
  for (std::size_t source = 0; source < sources.size(); ++source) {
    const std::optional<double> end = end_of_source(source);
    const double seconds = work[source].seconds();
    const double silence = (kSilentGaps * seconds / static_cast<double>(work[source].records)) +
                           (static_cast<double>(work[source].longest_gap) / 1000);
    if (end && latest - *end <= silence) speed += static_cast<double>(work[source].units) / seconds;
  }
  return speed;
}

std::optional<Interval> projected_count(const JournalSum& sum) {
  const auto so_far = static_cast<double>(sum.result.total);
  if (sum.result.units_done == sum.result.units_total) return Interval{so_far, so_far, so_far};
  BatchSample sample;
  for (const Record& record : sum.terms.added) {
    sample.add(record.units.size, static_cast<double>(record.solutions));
  }
  std::optional<Interval> count = sample.total_for(sum.result.units_total);
  if (count) count->low = std::max(count->low, so_far);
  return count;
}

/// A shard has started if it has a record, or is the first of a journal's.
std::vector<ShardState> shard_states(const std::vector<Shard>& journalled, const JournalSum& sum) {
  const int count = most_shards(journalled);
  std::vector<bool> has_started(count);
  for (const Shard shard : journalled) {
    if (shard.count == count) has_started[shard.index - 1] = true;
  }
  const auto shard_of = [&](std::uint64_t unit) {
    return static_cast<std::size_t>(((Uint128{unit + 1} * count) - 1) / sum.result.units_total);
  };
  for (const Record& record : sum.terms.added) {
    for (std::size_t at = shard_of(record.units.first); at <= shard_of(end_of(record.units) - 1);
         ++at)
      has_started[at] = true;
  }
  std::vector<ShardState> states(count, ShardState::done);
  for (const Shard shard : sum.result.missing) {
    states[shard.index - 1] =
        has_started[shard.index - 1] ? ShardState::partial : ShardState::not_started;
  }
  return states;
}

/// Throws `Stopped`.
StatusResult read_status(const std::vector<std::filesystem::path>& journals,
                         const Control& control) {
  journal::Contents contents = journal::read(journals, control);
  // A count creates its journal a moment before it writes the header.
  if (!contents.run && !journals.empty()) return {};
  const std::vector<Shard> journalled = contents.shards;
  const JournalSum sum = add_up(std::move(contents), {.control = control});
  StatusResult result{.has_begun = true, .sum = sum.result};
  if (sum.result.disagreement) return result;
  const std::vector<SourceWork> work = work_by_source(sum);
  result.workers = list_workers(sum, work);
  result.shards = shard_states(journalled, sum);
  if (sum.result.why_impossible.empty()) result.count = projected_count(sum);
  const auto units_left = static_cast<double>(sum.result.units_total - sum.result.units_done);
  if (units_left == 0) {
    result.seconds_left = 0;
  } else if (const double speed = latest_speed(sum.sources, work); speed > 0) {
    result.seconds_left = units_left / speed;
  }
  return result;
}

}  // namespace

std::string_view to_string(ShardState state) {
  constexpr std::array kNames{"not started", "partial", "done"};
  return kNames.at(static_cast<std::size_t>(state));
}

StatusResult status(const std::vector<std::filesystem::path>& journals, const Control& control) {
  try {
    return read_status(journals, control);
  } catch (const Stopped&) {
    return {};
  }
}

}  // namespace nqueens
