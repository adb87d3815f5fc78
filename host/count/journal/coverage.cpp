#include "host/count/journal/coverage.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace nqueens::journal {
namespace {

/// By first unit, and then longest first.
void sort(std::vector<Record>& records) {
  const auto before = [](const Record& a, const Record& b) {
    return a.units.first != b.units.first ? a.units.first < b.units.first
                                          : a.units.size > b.units.size;
  };
  if (!std::ranges::is_sorted(records, before)) std::ranges::sort(records, before);
}

/// Let T(u) be the number of solutions in all units before u. A record of the units [a, b) says
/// that T(b) - T(a) is its count. This is a weighted union-find over the records' ends: two ends
/// are in one tree if their difference is known, and each node stores T(node) - T(parent), modulo
/// 2^128.
///
///   [0, 6) = 60    [4, 10) = 70    [4, 6) = 25    give    T(10) - T(0) = 60 - 25 + 70 = 105
class RunningTotals {
 public:
  explicit RunningTotals(std::span<const Record> records) {
    for (const Record& record : records) {
      ends_.push_back(record.units.first);
      ends_.push_back(end_of(record.units));
    }
    std::ranges::sort(ends_);
    ends_.erase(std::ranges::unique(ends_).begin(), ends_.end());
    parents_.resize(ends_.size());
    std::iota(parents_.begin(), parents_.end(), 0);
    above_parent_.resize(ends_.size());
  }

  /// Returns false if the record contradicts those added before.
  bool add(const Record& record) {
    const NodeOffset first = locate(record.units.first);
    const NodeOffset end = locate(end_of(record.units));
    if (first.root == end.root) return end.above_root - first.above_root == record.solutions;
    parents_[end.root] = first.root;
    above_parent_[end.root] = first.above_root + record.solutions - end.above_root;
    return true;
  }

  std::optional<Uint128> count_of(UnitRange units) {
    if (!std::ranges::binary_search(ends_, units.first) ||
        !std::ranges::binary_search(ends_, end_of(units))) {
      return std::nullopt;
    }
    const NodeOffset first = locate(units.first);
    const NodeOffset end = locate(end_of(units));
    return first.root == end.root ? std::optional(end.above_root - first.above_root) : std::nullopt;
  }

 private:
  struct NodeOffset {
    std::size_t root;
    Uint128 above_root;  ///< T(node) - T(root).
  };

  NodeOffset locate(std::uint64_t unit) {
    NodeOffset at{static_cast<std::size_t>(std::ranges::lower_bound(ends_, unit) - ends_.begin()),
                  0};
    for (; parents_[at.root] != at.root; at.root = parents_[at.root]) {
      // Path halving: point the node at its grandparent, to shorten later searches.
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

UnitRange units_of_shard(Shard shard, std::uint64_t all_units) {
  const auto boundary = [&](int shards_before) {
    return static_cast<std::uint64_t>(Uint128{all_units} * shards_before / shard.count);
  };
  return {boundary(shard.index - 1), boundary(shard.index) - boundary(shard.index - 1)};
}

Coverage cover(UnitRange units, std::vector<Record>& records) {
  sort(records);
  Coverage coverage;
  std::uint64_t next = units.first;
  for (const Record& record : records) {
    if (record.units.first < next || end_of(record.units) > end_of(units)) continue;
    if (record.units.first > next) coverage.gaps.push_back({next, record.units.first - next});
    coverage.done.add(record);
    next = end_of(record.units);
  }
  if (next < end_of(units)) coverage.gaps.push_back({next, end_of(units) - next});
  return coverage;
}

std::optional<UnitRange> find_disagreement(std::vector<Record>& records) {
  sort(records);
  const auto overlap = [](const Record& a, const Record& b) {
    return end_of(a.units) > b.units.first;
  };
  if (std::ranges::adjacent_find(records, overlap) == records.end()) return std::nullopt;
  RunningTotals totals(records);
  for (const Record& record : records) {
    if (!totals.add(record)) return record.units;
  }
  return std::nullopt;
}

std::optional<Uint128> deduce_total(UnitRange units, std::vector<Record>& records) {
  if (const Coverage simple = cover(units, records); simple.gaps.empty())
    return simple.done.solutions;
  if (!units_in_no_record(units, records).empty()) return std::nullopt;
  RunningTotals totals(records);
  for (const Record& record : records) totals.add(record);
  return totals.count_of(units);
}

std::vector<UnitRange> units_in_no_record(UnitRange units, std::vector<Record>& records) {
  sort(records);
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
