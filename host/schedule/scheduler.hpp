// The work queue that all the workers of a count share. It hands out batches of units, requeues the
// batches of lost workers, and has a sample of the finished batches rechecked. It starts no thread
// and reads no clock, so tests and simulations can drive it step by step.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/schedule/dispatcher.hpp"
#include "host/schedule/recheck_tracker.hpp"
#include "host/schedule/record_log.hpp"

namespace nqueens {

struct SchedulerPolicy {
  std::uint64_t recheck_interval = 100;  ///< One in this many batches is rechecked.
  /// A GPU's batches are enlarged towards this many units, to keep the journal short.
  std::uint64_t gpu_batch_units = 1;
  /// Makes batches grow slowly, so that a short run gives `estimate` many samples.
  bool sampling = false;
  /// Also rechecks each device's batches 1, 2, 4, 8 and so on. A kill loses the work since the last
  /// recheck, so without this a run that is killed again and again might never advance.
  bool rechecks_early = false;
  /// Each device's batches are numbered from this, so that even short runs get their share of
  /// rechecks.
  std::uint64_t first_batch = 0;
  /// Once a batch is finished and this returns true, the untaken units are given up.
  std::function<bool()> is_out_of_time{};
};

/// The scheduler holds its lock during these calls.
struct SchedulerObserver {
  std::function<void(WorkerId, const Record&)> on_record{};
  RecordLog* log = nullptr;
};

/// The size of a GPU's batch, if its worker wants `wanted` units.
[[nodiscard]] std::uint64_t grown_gpu_batch(std::uint64_t wanted, const SchedulerPolicy& policy);

class Scheduler final : public Dispatcher {
 public:
  explicit Scheduler(std::span<const UnitRange> units, SchedulerPolicy policy = {},
                     SchedulerObserver observer = {});

  [[nodiscard]] WorkerId add_worker(const Device& device) override;
  [[nodiscard]] std::optional<UnitRange> take(WorkerId worker, BatchSize size) override;
  void finish(WorkerId worker, const Record& record) override;
  void report_lost(WorkerId worker, const std::string& why) override;
  void report_end(WorkerId worker) override;
  void report_miscount(WorkerId worker, const std::string& fault) override;
  [[nodiscard]] bool await_work(WorkerId worker, const std::stop_token& stop) override;

  // These three serve a process that schedules and rechecks some units by itself.

  /// Takes one of `parts` of the untaken units, but at least `minimum` of them. They are in order.
  [[nodiscard]] std::vector<UnitRange> lend(std::uint64_t parts, std::uint64_t minimum);
  /// The records are of lent units, and the worker's device has passed a check since it made them.
  void add_checked(WorkerId worker, std::span<const Record> records);
  void take_back(std::span<const UnitRange> lent);

  /// Takes a third count of the `disputed` units, and withdraws all the work of each device that
  /// differs from it. With no third count, it withdraws the work of both.
  void resolve_dispute(std::optional<Uint128> tie_break);

  /// Call this once no worker is running. It settles any dispute that is left, and confirms the
  /// last records of each device that passed its final self-check.
  void close();

  /// Queues a message for the user, which `wait` returns.
  void note(const std::string& text);
  /// Ends the count as failed. Only the first reason is kept.
  void fail(const std::string& why);

  struct Status {
    WorkTotals finished;
    bool all_counted = false;
    bool only_cpu_checker_left = false;  ///< No other device has work left.
    /// All batches and rechecks are done, or the count has failed. It is also true once after
    /// a worker has left for that reason, even if a lost device's work has since been requeued.
    bool over = false;
    std::optional<std::string> failure{};
    std::vector<std::string> notes{};     ///< New since the last `wait`.
    std::optional<UnitRange> disputed{};  ///< Their recheck differed, and the count has failed.
  };

  /// Returns after `timeout`, or sooner if the count is over or stopped, or `only_cpu_checker_left`
  /// changes.
  [[nodiscard]] Status wait(std::chrono::milliseconds timeout, const std::stop_token& stop = {});

  [[nodiscard]] bool has_gpus() const;
  [[nodiscard]] std::uint64_t units_left() const;

 private:
  /// A batch that a worker has taken and not yet finished.
  struct Assignment {
    UnitRange units;
    bool to_be_rechecked = false;
    std::optional<Recheck> recheck{};  ///< Set if this batch is itself a recheck.
  };

  struct WorkerState {
    DeviceId device = 0;
    std::vector<Assignment> assignments{};
    bool ended = false;  ///< Lost, or has reported its end.
  };

  struct Dispute {
    Recheck recheck;
    DeviceId checker = 0;
    Uint128 solutions = 0;  ///< The checker's.
  };

  [[nodiscard]] std::uint64_t batch_units(DeviceId device, BatchSize size) const;
  /// At least one unit, and at most `units`. There must be some.
  [[nodiscard]] UnitRange take_untaken(std::uint64_t units);
  void compare_recheck(const Recheck& recheck, DeviceId checker, Uint128 solutions);
  void requeue(UnitRange units);
  /// Withdraws the device's unconfirmed records, and requeues them and its unfinished batches.
  void withdraw(DeviceId device, std::string_view why);
  void take_back_assignments(WorkerState& state);
  /// Also withdraws its confirmed records from the log. The count must then fail.
  void withdraw_all(DeviceId device, std::string_view why);
  [[nodiscard]] bool all_counted() const { return finished_.units == total_units_; }
  [[nodiscard]] bool only_cpu_checker_left() const;
  [[nodiscard]] bool is_over() const;

  SchedulerPolicy policy_;
  SchedulerObserver observer_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<UnitRange> untaken_;
  std::uint64_t untaken_units_ = 0;
  std::uint64_t total_units_ = 0;
  std::vector<WorkerState> workers_;
  std::size_t counting_workers_ = 0;  ///< Leaves out the CPU checker and lost workers.
  RecheckTracker rechecks_;
  WorkTotals finished_;
  std::optional<Dispute> dispute_;
  std::optional<std::string> failure_;
  bool has_dismissed_a_worker_ = false;  ///< Since the last `wait`.
  std::vector<std::string> notes_;
};

}  // namespace nqueens
