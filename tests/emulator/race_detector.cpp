#include "tests/emulator/race_detector.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace emulator {

RaceDetector::RaceDetector(std::size_t block_threads)
    : warp_synced_((block_threads + kLanes - 1) / kLanes),
      lane_synced_(warp_synced_.size() * kLanes) {}

void RaceDetector::begin_block() { block_began_ = ++now_; }

void RaceDetector::sync_block() { block_synced_ = ++now_; }

void RaceDetector::sync_warp(unsigned warp, unsigned mask) {
  ++now_;
  if (mask == ~0U) {
    warp_synced_[warp] = now_;
    return;
  }
  const auto clocks = std::span(lane_synced_).subspan(std::size_t{warp} * kLanes, kLanes);
  std::array<Time, kLanes> joined{};
  for (unsigned lanes = mask; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    std::ranges::transform(joined, clocks[lane], joined.begin(), std::ranges::max);
    joined[lane] = now_;
  }
  for (unsigned lanes = mask; lanes != 0; lanes &= lanes - 1) {
    clocks[std::countr_zero(lanes)] = joined;
  }
}

std::optional<Race> RaceDetector::check(const Access& access) {
  const bool by_bytes = (access.address | access.bytes) % 4 != 0;
  const std::uintptr_t end = access.address + access.bytes;
  for (std::uintptr_t at = access.address; at < end;) {
    Page& page = page_at(at, by_bytes);
    const std::uintptr_t stop = std::min(end, (at | (kPageBytes - 1)) + 1);
    for (; at < stop; at += 1U << page.cell_shift) {
      Cell& cell = page.cells[at % kPageBytes >> page.cell_shift];
      if (auto race = find_race(cell, access)) return race;
      record(cell, access);
    }
  }
  return std::nullopt;
}

RaceDetector::Page& RaceDetector::page_at(std::uintptr_t address, bool by_bytes) {
  Page& page = pages_[address / kPageBytes];
  if (page.cells.empty()) page.cells.resize(kPageBytes / 4);
  if (by_bytes && page.cell_shift != 0) {
    std::vector<Cell> bytes(kPageBytes);
    for (std::size_t i = 0; i < kPageBytes; ++i) bytes[i] = page.cells[i / 4];
    page = {std::move(bytes), 0};
  }
  return page;
}

inline Separation RaceDetector::separation(const Record& earlier, const Access& access) const {
  if (earlier.time < block_began_) {
    // Each block has shared memory of its own.
    const bool is_visible = earlier.time != 0 && access.space == MemorySpace::device;
    return is_visible ? Separation::blocks : Separation::ordered;
  }
  if (earlier.thread == access.thread || earlier.time < block_synced_) return Separation::ordered;
  const unsigned warp = access.thread / kLanes;
  if (earlier.thread / kLanes != warp) return Separation::warps;
  const bool is_ordered = earlier.time < warp_synced_[warp] ||
                          earlier.time < lane_synced_[access.thread][earlier.thread % kLanes];
  return is_ordered ? Separation::ordered : Separation::lanes;
}

inline std::optional<Race> RaceDetector::find_race(const Cell& cell, const Access& access) const {
  const auto with = [&](const Record& earlier, AccessKind kind) -> std::optional<Race> {
    const Separation apart = separation(earlier, access);
    if (apart == Separation::ordered) return std::nullopt;
    return Race{{.kind = kind, .thread = earlier.thread, .code = earlier.code}, access, apart};
  };
  if (auto race = with(cell.store, AccessKind::store)) return race;
  if (access.kind != AccessKind::load) {
    if (auto race = with(cell.loads.latest, AccessKind::load)) return race;
    if (auto race = with(cell.loads.farthest, AccessKind::load)) return race;
  }
  if (access.kind == AccessKind::atomic) return std::nullopt;
  if (auto race = with(cell.atomics.latest, AccessKind::atomic)) return race;
  return with(cell.atomics.farthest, AccessKind::atomic);
}

inline void RaceDetector::record(Cell& cell, const Access& access) const {
  const Record now{now_, access.code, access.thread};
  if (access.kind == AccessKind::store) {
    cell.store = now;
    return;
  }
  UnorderedAccesses& others = access.kind == AccessKind::load ? cell.loads : cell.atomics;
  if (separation(others.latest, access) > separation(others.farthest, access)) {
    others.farthest = others.latest;
  }
  others.latest = now;
}

}  // namespace emulator
