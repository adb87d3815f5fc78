// Sets up the emulated machine, and tells what has happened on it. No CUDA header is needed.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace emulator {

/// The limits of a real card.
struct Profile {
  std::string name;
  int architecture = 0;
  int multiprocessors = 0;
  int threads_per_multiprocessor = 0;
  int blocks_per_multiprocessor = 0;
  int shared_per_multiprocessor = 0;
  int shared_reserved_per_block = 0;
  std::size_t memory_bytes = 0;
};

[[nodiscard]] Profile t4();
[[nodiscard]] Profile rtx4090();
[[nodiscard]] Profile h100();

enum class Fault : std::uint8_t {
  none,
  no_code,        ///< The build has no kernel for this card.
  out_of_memory,  ///< Device allocations fail.
  failed_launch,  ///< Launches are refused.
  lost,           ///< The device dies in a kernel, and stays dead.
  wrong_result,   ///< Kernels run, but what is copied back has a bit flipped.
};

struct DeviceSetup {
  Profile profile = h100();
  Fault fault = Fault::none;
  int sound_launches = 0;  ///< How many succeed before the fault begins.
};

enum class Driver : std::uint8_t { current, too_old, absent };

/// Whether the program is linked with `nqueens_instrumented`, whose kernels report every access.
[[nodiscard]] bool is_instrumented();

/// What to do with those accesses.
struct Tracing {
  bool detect_races = is_instrumented();  ///< A race fails the launch.
  bool remove_barriers = false;           ///< Fills `Activity::races_without_barrier`.
  bool count_accesses = false;            ///< Fills the shared traffic and device atomics.

  [[nodiscard]] bool any() const { return detect_races || remove_barriers || count_accesses; }
};

struct Setup {
  std::vector<DeviceSetup> devices{DeviceSetup{}};
  Driver driver = Driver::current;
  std::uint64_t seed = 1;  ///< For the order of lanes, warps and blocks, and for garbage.
  Tracing tracing{};
};

/// What a program starts with: see NQUEENS_EMULATED_* in docs/gpu.md.
[[nodiscard]] Setup setup_from_environment();

/// Replaces the machine. Nothing may be using the old one. Throws `std::logic_error` if it
/// asks for tracing in a program that is not instrumented.
void reset(const Setup& setup);

// An emulated device's clock moves only with its work, and by these steps.
inline constexpr float kMillisecondsALaunch = 1;
inline constexpr float kMillisecondsACopy = 0.25;

struct SharedTraffic {
  std::uint64_t requests = 0;  ///< One for each instruction of a warp.
  std::uint64_t passes = 0;    ///< Or wavefronts: more than the requests where banks conflict.
  std::uint64_t lanes = 0;     ///< That took part in the requests.
};

struct StepCounts {
  std::uint64_t all = 0;
  std::uint64_t working = 0;
};

/// By the loop's number in `note_step`.
using LaneSteps = std::array<StepCounts, 16>;

struct Activity {
  std::uint64_t launches = 0;
  std::uint64_t copies = 0;
  std::uint64_t launches_beside_another = 0;  ///< Made while another stream had work pending.
  std::uint64_t latest_blocks = 0;
  unsigned latest_block_threads = 0;
  std::uint64_t lane_trips = 0;
  std::uint64_t working_lane_trips = 0;
  std::uint64_t lane_detours = 0;
  std::uint64_t warp_loop_trips = 0;
  LaneSteps lane_steps{};
  SharedTraffic shared_loads_and_stores;
  SharedTraffic shared_atomics;
  std::uint64_t device_atomic_requests = 0;
  std::uint64_t device_atomic_lanes = 0;
  std::uint64_t bytes_to_host = 0;
  std::size_t allocated_bytes = 0;
  std::size_t peak_bytes = 0;
  int resident_warps = 0;  ///< On a multiprocessor, for the latest launch.
  std::string violation;   ///< The rule that a kernel broke, if one did.
  /// For each barrier met, as FILE:LINE, a race that its removal makes. Empty if it makes none.
  std::map<std::string, std::string> races_without_barrier;
};

[[nodiscard]] Activity activity(int device);

/// Calls into the CUDA runtime since the last reset.
[[nodiscard]] std::uint64_t runtime_calls();

}  // namespace emulator
