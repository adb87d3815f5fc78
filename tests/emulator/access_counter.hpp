// Gathers the accesses of a warp's lanes into the requests that a card would make, and counts them.
//
// Lanes run one after another here, so their accesses are logged until the whole warp meets. A
// request is then the k-th access that each lane made from one place in the code, in one trip.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tests/emulator/access.hpp"
#include "tests/emulator/machine.hpp"

namespace emulator {

class AccessCounter {
 public:
  /// Adds to the counts in `activity`.
  AccessCounter(std::size_t block_threads, Activity& activity);

  /// `place` stands for the instruction and the calls that led to it. `trip` counts the lane's
  /// calls of `note_trip` since its last warp operation.
  void log(const Access& access, std::uint64_t place, std::uint64_t trip);

  /// Every lane of the warp has reached the same point.
  void flush(unsigned warp);
  void flush_all();

 private:
  struct Entry {
    std::uint64_t place;
    std::uint64_t trip;
    std::uintptr_t address;
    std::uint32_t order;  ///< In the log; `flush` changes it to the k of "k-th access".
    std::uint8_t lane;
    std::uint8_t bytes;
    AccessKind kind;
    MemorySpace space;
  };

  /// The entries are in the order of their lanes.
  void count(std::span<const Entry> request);
  [[nodiscard]] static unsigned passes(std::span<const Entry> lanes);

  std::vector<std::vector<Entry>> logs_;  ///< For each warp.
  Activity* activity_;
};

}  // namespace emulator
