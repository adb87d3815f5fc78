// Gathers the accesses of a warp's lanes into the requests that a card would make, and counts them.
//
// The emulator runs lanes one after another, so their accesses are logged until the whole warp
// reaches a warp operation or barrier. A request is then the k-th access that each lane made from
// one call site, in one trip of its loop.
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

  /// `call_site` is a hash of the instruction and the calls that led to it. `trip` counts the
  /// lane's calls of `note_trip` since its last warp operation.
  void log(const Access& access, std::uint64_t call_site, std::uint64_t trip);

  /// Counts and clears the log of a warp whose lanes have all reached the same point.
  void flush(unsigned warp);
  void flush_all();

 private:
  struct Entry {
    std::uint64_t call_site;
    std::uint64_t trip;
    std::uintptr_t address;
    std::uint32_t order;  ///< Position in the log; `flush` changes it to the k of "k-th access".
    std::uint8_t lane;
    std::uint8_t bytes;
    AccessKind kind;
    MemorySpace space;
  };

  /// The entries are in the order of their lanes.
  void count(std::span<const Entry> request);

  /// The load on the busiest bank. If lane i loads word 2i, lanes i and i + 16 want different
  /// words of bank 2i mod 32, which takes two passes.
  [[nodiscard]] static unsigned passes(std::span<const Entry> lanes);

  std::vector<std::vector<Entry>> logs_;  ///< For each warp.
  Activity* activity_;
};

}  // namespace emulator
