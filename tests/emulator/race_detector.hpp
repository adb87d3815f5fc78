// Finds the data races of one launch, whatever order its threads happened to run in. Two accesses
// to a byte race unless both are loads, both are atomics, one thread made both, or a barrier that
// both threads joined lies between them. Nothing orders two blocks.
//
// A clock ticks at each barrier, and shadow memory holds the time and thread of each word's latest
// accesses. That costs 15 bytes per byte touched, or 60 where accesses are narrower than a word.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "tests/emulator/access.hpp"

namespace emulator {

/// Whether two accesses are ordered, or else the widest boundary between their threads.
enum class Separation : std::uint8_t { ordered, lanes, warps, blocks };

struct Race {
  Access earlier;
  Access later;
  Separation separation = Separation::ordered;
};

class RaceDetector {
 public:
  explicit RaceDetector(std::size_t block_threads);

  void begin_block();
  void sync_block();
  void sync_warp(unsigned warp, unsigned mask);

  /// Records the access, unless it races.
  [[nodiscard]] std::optional<Race> check(const Access& access);

 private:
  using Time = std::uint32_t;

  struct Record {
    Time time = 0;  ///< 0 if there is no access.
    std::uint32_t code = 0;
    unsigned thread = 0;
  };

  /// Loads, or atomics, do not race with each other, so any number may be unordered at once. Two
  /// are kept: the latest, and the earlier one with the widest `Separation` from it. An access that
  /// races with a forgotten one also races with one of these, unless a `__syncwarp` has a partial
  /// mask.
  struct UnorderedAccesses {
    Record latest;
    Record farthest;
  };

  /// The shadow of one word or byte.
  struct Cell {
    Record store;
    UnorderedAccesses loads;
    UnorderedAccesses atomics;
  };

  /// A cell for each word, until a narrower access splits them into one for each byte.
  struct Page {
    std::vector<Cell> cells;
    unsigned cell_shift = 2;
  };

  static constexpr std::size_t kPageBytes = 1024;

  [[nodiscard]] Page& page_at(std::uintptr_t address, bool by_bytes);
  [[nodiscard]] Separation separation(const Record& earlier, const Access& access) const;
  [[nodiscard]] std::optional<Race> find_race(const Cell& cell, const Access& access) const;
  void record(Cell& cell, const Access& access) const;

  std::unordered_map<std::uintptr_t, Page> pages_;
  Time now_ = 0;
  Time block_began_ = 0;
  Time block_synced_ = 0;
  std::vector<Time> warp_synced_;
  /// Vector clocks, for partial masks: when each thread last synchronised, directly or not, with
  /// each lane of its warp.
  std::vector<std::array<Time, kLanes>> lane_synced_;
};

}  // namespace emulator
