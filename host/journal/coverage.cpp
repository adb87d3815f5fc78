#include "host/journal/coverage.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace nqueens::journal {
namespace {

void sort(std::vector<Record>& records) {
  const auto before = [](const Record& a, const Record& b) {
    return a.units.first != b.units.first ? a.units.first < b.units.first
                                          : a.units.size > b.units.size;
  };
  if (!std::ranges::is_sorted(records, before)) std::ranges::sort(records, before);
}

/// A record is the difference between the running totals at its two ends. This joins ends whose
/// difference is known, in a forest; the arithmetic may wrap.
class RunningTotals {
 public:
  explicit RunningTotals(std::span<const Record> records) {
    for (const Record& record : records) {
      ends_.push_back(record.units.first);
      ends_.push_back(record.units.end());
    }
    std::ranges::sort(ends_);
    ends_.erase(std::ranges::unique(ends_).begin(), ends_.end());
    parents_.resize(ends_.size());
    std::iota(parents_.begin(), parents_.end(), 0);
    above_parent_.resize(ends_.size());
  }

  /// False if it contradicts those added before.
  bool add(const Record& record) {
    const Position first = locate(record.units.first);
    const Position end = locate(record.units.end());
    if (first.root == end.root) return end.above_root - first.above_root == record.solutions;
    parents_[end.root] = first.root;
    above_parent_[end.root] = first.above_root + record.solutions - end.above_root;
    return true;
  }

  std::optional<Uint128> count_of(Stretch units) {
    if (!std::ranges::binary_search(ends_, units.first) ||
        !std::ranges::binary_search(ends_, units.end())) {
      return std::nullopt;
    }
    const Position first = locate(units.first);
    const Position end = locate(units.end());
    return first.root == end.root ? std::optional(end.above_root - first.above_root) : std::nullopt;
  }

 private:
  struct Position {
    std::size_t root;
    Uint128 above_root;
  };

  Position locate(std::uint64_t unit) {
    Position at{static_cast<std::size_t>(std::ranges::lower_bound(ends_, unit) - ends_.begin()), 0};
    for (; parents_[at.root] != at.root; at.root = parents_[at.root]) {
      // Halves the path for the next time.
      above_parent_[at.root] += above_parent_[parents_[at.root]];
      parents_[at.root] = parents_[parents_[at.root]];
      at.above_root += above_parent_[at.root];
    }
    return at;
  }

  std::vector<std::uint64_t> ends_;
  std::vector<std::size_t> parents_;
  std::vector<Uint128> above_parent_;
};

}  // namespace

Stretch units_of(Shard shard, std::uint64_t all_units) {
  const auto boundary = [&](int shards_before) {
    return static_cast<std::uint64_t>(Uint128{all_units} * shards_before / shard.count);
  };
  return {boundary(shard.index - 1), boundary(shard.index) - boundary(shard.index - 1)};
}

Coverage cover(Stretch units, std::vector<Record>& records) {
  sort(records);
  Coverage coverage;
  std::uint64_t next = units.first;
  for (const Record& record : records) {
    if (record.units.first < next || record.units.end() > units.end()) continue;
    if (record.units.first > next) coverage.gaps.push_back({next, record.units.first - next});
    coverage.done.add(record);
    next = record.units.end();
  }
  if (next < units.end()) coverage.gaps.push_back({next, units.end() - next});
  return coverage;
}

std::optional<Stretch> find_disagreement(std::vector<Record>& records) {
  sort(records);
  const auto overlap = [](const Record& a, const Record& b) {
    return a.units.end() > b.units.first;
  };
  if (std::ranges::adjacent_find(records, overlap) == records.end()) return std::nullopt;
  RunningTotals totals(records);
  for (const Record& record : records) {
    if (!totals.add(record)) return record.units;
  }
  return std::nullopt;
}

std::optional<Uint128> deduce_total(Stretch units, std::vector<Record>& records) {
  if (const Coverage simple = cover(units, records); simple.gaps.empty())
    return simple.done.solutions;
  if (!untouched(units, records).empty()) return std::nullopt;
  RunningTotals totals(records);
  for (const Record& record : records) totals.add(record);
  return totals.count_of(units);
}

std::vector<Stretch> untouched(Stretch units, std::vector<Record>& records) {
  sort(records);
  std::vector<Stretch> gaps;
  std::uint64_t next = units.first;
  for (const Record& record : records) {
    if (record.units.first >= units.end()) break;
    if (record.units.first > next) gaps.push_back({next, record.units.first - next});
    next = std::max(next, record.units.end());
  }
  if (next < units.end()) gaps.push_back({next, units.end() - next});
  return gaps;
}

}  // namespace nqueens::journal
