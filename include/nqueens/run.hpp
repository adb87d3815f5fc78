// What every long computation shares: where it runs, how it reports and how it is stopped.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>
#include <vector>

namespace nqueens {

enum class Backend : std::uint8_t {
  automatic,  ///< GPUs, if there are any and the job would take longer than their start-up.
  cpu,        ///< Never touches CUDA.
  cuda,       ///< Never falls back to the CPU.
};

/// "auto", "cpu" or "cuda".
[[nodiscard]] std::string_view to_string(Backend backend);

inline constexpr int kMaxThreads = 4096;

struct Resources {
  Backend backend = Backend::automatic;
  /// CPU threads; by default, the cores that this process may use.
  std::optional<int> threads{};
  /// GPUs by CUDA's numbering; by default, all that work. If any is named, the job must run on
  /// GPUs.
  std::vector<int> devices{};
};

/// A unit is one piece of the job. Units are handed out in a scrambled order, so the fraction of
/// them done estimates the fraction of the time.
struct Progress {
  std::uint64_t units_done = 0;
  std::uint64_t units_total = 0;
  double seconds = 0;
  std::uint64_t units_resumed = 0;  ///< The part of `units_done` that earlier runs did.
};

/// Callbacks run on the calling thread. One that throws ends the computation with that exception.
struct Control {
  std::function<void(const Progress&)> on_progress{};  ///< About ten times a second.
  std::function<void(std::string_view)> on_note{};     ///< Why a GPU is not in use, for example.
  std::stop_token stop{};

  void note(std::string_view text) const {
    if (on_note) on_note(text);
  }
};

}  // namespace nqueens
