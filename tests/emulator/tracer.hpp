// Follows one launch of an instrumented kernel. It takes accesses from hooks.cpp and barriers from
// block.cpp, and hands them to the race detector and the access counter.
//
// It can also find out whether each barrier is needed. When a barrier is first reached, it copies
// the race detector, and then tells the copy about every barrier but that one. The kernel could
// have run in the same order without the barrier, so a race that the copy finds is real for such a
// kernel. One run thus tests the removal of every barrier, each on its own.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tests/emulator/access.hpp"
#include "tests/emulator/access_counter.hpp"
#include "tests/emulator/kernel_interface.hpp"
#include "tests/emulator/machine.hpp"
#include "tests/emulator/race_detector.hpp"

namespace emulator {

class Tracer {
 public:
  using Bytes = std::span<const std::byte>;

  Tracer(const Tracing& tracing, std::size_t block_threads, std::vector<Bytes> device_memory,
         Activity& activity);

  void begin_block();
  void end_block();

  /// The thread that runs from now on.
  void switch_to(unsigned thread);

  void enter_function(const void* caller);
  void leave_function();

  /// Ignores what is in neither shared nor device memory.
  void access(const void* address, std::size_t bytes, AccessKind kind, const void* instruction);

  /// Called when the last thread arrives.
  void on_block_barrier(const BarrierSite& site);
  void on_warp_operation(unsigned warp, const WarpCall& call);

  [[nodiscard]] bool has_race() const { return race_.has_value(); }

  /// The first race, in words, or empty.
  [[nodiscard]] std::string race() const;

 private:
  /// A barrier, and the copy of the detector that is never told about it.
  struct Removal {
    BarrierSite site;
    std::optional<RaceDetector> detector;  ///< None once it has found a race.
  };

  /// For each call that a thread is in, a hash of the calls that led to it.
  struct CallStack {
    std::array<std::uint64_t, 64> hashes{};
    std::size_t depth = 0;

    [[nodiscard]] std::uint64_t& top() { return hashes[depth % hashes.size()]; }
  };

  [[nodiscard]] std::optional<MemorySpace> space_of(const void* address) const;
  void detect(const Access& access);

  template <class Sync>
  void synchronise(const BarrierSite& site, Sync sync);

  bool remove_barriers_;
  Activity* activity_;
  Bytes thread_local_storage_;
  std::vector<Bytes> device_memory_;  ///< In the order of their addresses.
  std::optional<RaceDetector> detector_;
  std::optional<Race> race_;
  std::vector<Removal> removals_;
  std::optional<AccessCounter> counter_;
  std::vector<CallStack> call_stacks_;  ///< Only for counting.
  unsigned thread_ = 0;
  std::uint64_t trips_at_switch_ = 0;
};

/// Set only while a kernel's thread runs.
inline constinit thread_local Tracer* running_tracer = nullptr;

/// Set by hooks.cpp, before `main`.
inline constinit bool has_instrumented_code = false;

}  // namespace emulator
