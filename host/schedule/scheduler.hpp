// The one queue of a count. It hands out units, takes back those of lost workers, and has a share
// of the finished work counted again elsewhere. It starts no thread and reads no clock.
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
#include <vector>

#include "host/schedule/dispatcher.hpp"
#include "host/schedule/rechecks.hpp"

namespace nqueens {

struct SchedulerPolicy {
  std::uint64_t recheck_interval = 100;
  /// A GPU's batches are stretched towards so many units, to keep a journal short.
  std::uint64_t gpu_batch_units = 1;
  /// Batches grow only slowly, so that a short run gives many samples.
  bool sampling = false;
};

/// The scheduler is locked during these calls.
struct SchedulerObserver {
  std::function<void(WorkerId, const Record&)> on_record{};
  /// Earlier records that can no longer be trusted.
  std::function<void(std::span<const UnitRange>)> on_withdrawal{};
};

class Scheduler final : public Dispatcher {
 public:
  explicit Scheduler(std::span<const UnitRange> units, SchedulerPolicy policy = {},
                     SchedulerObserver observer = {});

  [[nodiscard]] WorkerId enrol(const Device& place) override;
  [[nodiscard]] std::optional<UnitRange> take(WorkerId worker, BatchSize size) override;
  void finish(WorkerId worker, const Record& record) override;
  void lose(WorkerId worker, const std::string& why) override;
  void distrust(WorkerId worker, const std::string& why) override;
  [[nodiscard]] bool await_work(WorkerId worker, const std::stop_token& stop) override;

  void note(const std::string& text);
  /// Ends the count as failed. The first reason stands.
  void fail(const std::string& why);

  struct Status {
    Tally finished;
    bool only_witness_left = false;
    bool over = false;  ///< All is counted and rechecked, or it has failed.
    std::optional<std::string> failure{};
    std::vector<std::string> notes{};  ///< Since the last call.
  };

  /// Waits so long, or until the count is over, or has just come to wait for the witness alone.
  [[nodiscard]] Status wait(std::chrono::milliseconds most, const std::stop_token& stop = {});

  [[nodiscard]] bool has_gpus() const;

 private:
  struct Task {
    UnitRange units;
    bool to_be_rechecked = false;
    std::optional<Recheck> recheck{};  ///< If it is one.
  };

  struct Member {
    DeviceId place = 0;
    std::vector<Task> tasks{};
    bool lost = false;
  };

  [[nodiscard]] std::uint64_t batch_units(DeviceId place, BatchSize size) const;
  void settle(const Recheck& recheck, DeviceId checker, Uint128 solutions);
  [[nodiscard]] bool all_counted() const { return finished_.units == total_units_; }
  [[nodiscard]] bool only_witness_left() const;
  [[nodiscard]] bool is_over() const;

  SchedulerPolicy policy_;
  SchedulerObserver observer_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<UnitRange> untaken_;
  std::uint64_t untaken_units_ = 0;
  std::uint64_t total_units_ = 0;
  std::vector<Member> members_;
  std::size_t counting_workers_ = 0;
  Rechecks rechecks_;
  Tally finished_;
  std::optional<std::string> failure_;
  std::vector<std::string> notes_;
};

}  // namespace nqueens
