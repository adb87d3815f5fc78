// Whatever gives workers their batches: the scheduler itself, or a link to it from another process.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "host/schedule/work_queue.hpp"

namespace nqueens {

/// Where a worker counts. Workers at one place may share a fault, so they do not check each other.
struct Device {
  enum class Kind : std::uint8_t {
    cpu,
    gpu,
    witness,  ///< A CPU thread that only recounts, for a GPU that has no other to do it.
  };

  std::string name;
  Kind kind = Kind::cpu;
};

using WorkerId = std::size_t;

/// Safe to use from any thread.
class Dispatcher {
 public:
  virtual ~Dispatcher() = default;

  [[nodiscard]] virtual WorkerId enrol(const Device& place) = 0;

  [[nodiscard]] virtual std::optional<UnitRange> take(WorkerId worker, BatchSize size) = 0;
  virtual void finish(WorkerId worker, const Record& record) = 0;

  /// The worker has failed for good, and its batches go back on the queue.
  virtual void lose(WorkerId worker, const std::string& why) = 0;

  /// The worker's device has failed the check that follows its work.
  virtual void distrust(WorkerId worker, const std::string& why) = 0;

  /// Sleeps until there may be a batch for the worker. False once there never will be.
  [[nodiscard]] virtual bool await_work(WorkerId worker, const std::stop_token& stop) = 0;
};

}  // namespace nqueens
