// Takes a plan's workers through some units, to the end or until they are stopped.
#pragma once

#include <functional>
#include <span>

#include "host/count/plan.hpp"
#include "host/schedule/scheduler.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// Workers in other processes.
class Cluster {
 public:
  virtual ~Cluster() = default;

  /// Enrols them all, and serves them until `dismiss`. They may ask for the count to be stopped.
  virtual void recruit(Engine engine, Scheduler& scheduler, std::function<void()> request_stop) = 0;
  virtual void dismiss() = 0;
};

struct RunSetup {
  SchedulerPolicy policy{};
  SchedulerObserver observer{};
  std::function<void()> on_tick{};  ///< On the calling thread, about ten times a second.
  std::uint64_t units_before = 0;   ///< Done by earlier runs.
  Cluster* cluster = nullptr;
};

/// What it counted of `units`. Throws `MachineError` if a device gives a wrong answer, or no worker
/// is left.
[[nodiscard]] Tally run_plan(Plan plan, std::span<const UnitRange> units, const Control& control,
                             const RunSetup& setup = {});

}  // namespace nqueens
