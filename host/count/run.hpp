// Runs a plan's workers over ranges of units, until they finish or are stopped. The calling thread
// supervises: it reports progress and notes, and throws on failure.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "host/count/plan.hpp"
#include "host/schedule/scheduler.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// The workers in other processes. The MPI program implements this, as does `PiecePool`.
class RemoteWorkers {
 public:
  virtual ~RemoteWorkers() = default;

  /// Adds the remote workers to the scheduler, and serves their requests until `disconnect`.
  /// `request_stop` is called if another process asks for the count to stop.
  virtual void connect(const Plan& plan, Scheduler& scheduler,
                       std::function<void()> request_stop) = 0;
  virtual void disconnect() = 0;

  /// The first `Plan::unusable_gpus` that any of the processes has. Call it after `connect`.
  [[nodiscard]] virtual std::string unusable_gpus() const { return {}; }

  /// Whether this process counts nothing, and the count's resources describe the others'.
  [[nodiscard]] virtual bool count_alone() const { return false; }
};

struct RunSetup {
  SchedulerPolicy policy{};
  SchedulerObserver observer{};
  /// Runs on the calling thread, about ten times a second, and at the end. `is_long` says that the
  /// units are expected to take over `long_seconds` in all.
  std::function<void(bool is_long)> on_tick{};
  double long_seconds = 300;
  /// Throw if the machine's GPUs are unusable and the CPU would need over `long_seconds` more.
  bool refuses_idle_gpus = false;
  std::uint64_t units_before = 0;  ///< Done by earlier runs; used only to report progress.
  RemoteWorkers* remote_workers = nullptr;
};

/// Returns the totals of the batches that finished.
/// Throws `MachineError` if a device gives a wrong answer, a CPU thread fails, or no GPU is left.
[[nodiscard]] WorkTotals run_plan(Plan plan, std::span<const UnitRange> units,
                                  const Control& control, const RunSetup& setup = {});

}  // namespace nqueens
