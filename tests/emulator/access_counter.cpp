#include "tests/emulator/access_counter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>
#include <utility>

namespace emulator {
namespace {

constexpr unsigned kBanks = 32;
constexpr unsigned kBankBytes = 4;
constexpr std::size_t kMaxAccessBytes = 16;

/// Calls `visit` with each run of entries that have the same key.
template <class Entry, class Key, class Visit>
void for_each_run(std::span<Entry> entries, Key key, Visit visit) {
  while (!entries.empty()) {
    std::size_t size = 1;
    while (size < entries.size() && key(entries[size]) == key(entries[0])) ++size;
    visit(entries.first(size));
    entries = entries.subspan(size);
  }
}

}  // namespace

AccessCounter::AccessCounter(std::size_t block_threads, Activity& activity)
    : logs_((block_threads + kLanes - 1) / kLanes), activity_(&activity) {}

void AccessCounter::log(const Access& access, std::uint64_t call_site, std::uint64_t trip) {
  if (access.space == MemorySpace::device && access.kind != AccessKind::atomic) return;
  // A struct is moved in the widest pieces that its size and address allow.
  const auto piece = static_cast<std::uint8_t>(
      1U << std::countr_zero(access.address | access.bytes | kMaxAccessBytes));
  const auto lane = static_cast<std::uint8_t>(access.thread % kLanes);
  std::vector<Entry>& entries = logs_[access.thread / kLanes];
  for (std::size_t at = 0; at < access.bytes; at += piece) {
    const auto order = static_cast<std::uint32_t>(entries.size());
    entries.push_back(
        {call_site, trip, access.address + at, order, lane, piece, access.kind, access.space});
  }
}

void AccessCounter::flush(unsigned warp) {
  const std::span<Entry> entries(logs_[warp]);
  const auto instruction = [](const Entry& entry) {
    return std::tuple(entry.call_site, entry.trip, entry.kind, entry.space, entry.bytes);
  };
  std::ranges::sort(entries, {},
                    [&](const Entry& entry) { return std::pair(instruction(entry), entry.order); });
  for_each_run(entries, instruction, [&](std::span<Entry> alike) {
    std::array<std::uint32_t, kLanes> repeats{};
    for (Entry& entry : alike) entry.order = repeats[entry.lane]++;
    std::ranges::sort(alike, {},
                      [](const Entry& entry) { return std::pair(entry.order, entry.lane); });
    for_each_run(
        alike, [](const Entry& entry) { return entry.order; },
        [&](std::span<const Entry> request) { count(request); });
  });
  logs_[warp].clear();
}

void AccessCounter::flush_all() {
  for (unsigned warp = 0; warp < logs_.size(); ++warp) flush(warp);
}

void AccessCounter::count(std::span<const Entry> request) {
  const Entry& first = request.front();
  if (first.space == MemorySpace::device) {
    ++activity_->device_atomic_requests;
    activity_->device_atomic_lanes += request.size();
    return;
  }
  SharedTraffic& traffic = first.kind == AccessKind::atomic ? activity_->shared_atomics
                                                            : activity_->shared_loads_and_stores;
  ++traffic.requests;
  traffic.lanes += request.size();
  // A pass moves at most 128 bytes, so wide accesses go by half or quarter warps.
  const unsigned lanes_at_once = kBanks * kBankBytes / std::max<unsigned>(kBankBytes, first.bytes);
  for_each_run(
      request, [&](const Entry& entry) { return entry.lane / lanes_at_once; },
      [&](std::span<const Entry> lanes) { traffic.passes += passes(lanes); });
}

// Wide accesses are aligned, so two conflict exactly when their first words do.
unsigned AccessCounter::passes(std::span<const Entry> lanes) {
  const auto word_of = [](const Entry& entry) { return entry.address / kBankBytes; };
  std::array<unsigned, kBanks> in_bank{};
  for (auto entry = lanes.begin(); entry != lanes.end(); ++entry) {
    const std::uintptr_t word = word_of(*entry);
    // Loads or stores of one word share a pass. Each atomic needs its own.
    const bool shares_pass = entry->kind != AccessKind::atomic &&
                             std::ranges::find(lanes.begin(), entry, word, word_of) != entry;
    in_bank[word % kBanks] += shares_pass ? 0 : 1;
  }
  return std::ranges::max(in_bank);
}

}  // namespace emulator
