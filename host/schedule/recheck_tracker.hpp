// Catches devices that miscount. A recheck is a second count of a finished batch, by another device
// if there is one. This file decides which batches are rechecked and by which device, and remembers
// each device's unconfirmed batches: those that it finished after its last batch that passed a
// recheck.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "host/schedule/dispatcher.hpp"

namespace nqueens {

struct Recheck {
  Record record;
  DeviceId origin = 0;            ///< The device that counted the batch first.
  std::uint64_t withdrawals = 0;  ///< The origin's number of withdrawals when this was queued.
};

/// Not thread-safe: the scheduler's lock guards it.
class RecheckTracker {
 public:
  /// One in every `interval` batches of each device is rechecked. If `early`, so is each earlier
  /// batch whose number is a power of two. The numbers follow on from `first_batch`.
  RecheckTracker(std::uint64_t interval, bool early, std::uint64_t first_batch)
      : interval_(interval), early_(early), first_batch_(first_batch) {}

  DeviceId add_worker(const Device& device);
  void remove_worker(DeviceId id);

  [[nodiscard]] std::size_t devices() const { return devices_.size(); }
  [[nodiscard]] const Device& device(DeviceId id) const { return devices_[id].device; }
  [[nodiscard]] bool has(Device::Kind kind) const { return live_devices(kind) > 0; }

  /// Whether the device is a GPU and no other GPU has workers. Only the CPU checker can then
  /// recheck its batches.
  [[nodiscard]] bool is_lone_gpu(DeviceId id) const;

  /// Notes that the device begins a batch, and returns whether that batch is to be rechecked.
  [[nodiscard]] bool begin_batch(DeviceId id);
  void finish_batch(DeviceId id, const Record& record, bool to_be_rechecked);

  /// The batch that was to be rechecked will not be finished.
  void cancel_planned_recheck(DeviceId id) { devices_[id].recheck_is_planned = false; }

  [[nodiscard]] bool has_recheck_for(DeviceId checker) const {
    return find_for(checker) != waiting_.end();
  }
  [[nodiscard]] std::optional<Recheck> take_for(DeviceId checker);
  void give_back(const Recheck& recheck);
  /// Whether the batch has been withdrawn since its recheck was queued.
  [[nodiscard]] bool is_obsolete(const Recheck& recheck) const {
    return recheck.withdrawals != devices_[recheck.origin].withdrawals;
  }

  /// The two counts agree. That confirms the batch, and all earlier ones of the same device.
  /// Returns how many were unconfirmed, as `confirm_all` does.
  [[nodiscard]] std::size_t confirm(const Recheck& recheck);
  [[nodiscard]] std::size_t confirm_all(DeviceId id);
  /// Removes and returns the device's unconfirmed records, and cancels its rechecks.
  [[nodiscard]] std::vector<Record> withdraw(DeviceId id);

  /// The number of rechecks that are waiting or being counted.
  [[nodiscard]] std::size_t outstanding() const { return outstanding_; }

 private:
  struct DeviceState {
    Device device;
    int workers = 0;
    std::uint64_t batches = 0;
    std::uint64_t withdrawals = 0;
    std::size_t outstanding = 0;      ///< Unfinished rechecks of this device's batches.
    bool recheck_is_planned = false;  ///< A batch that it is counting will be rechecked.
    std::vector<Record> unconfirmed{};
  };

  [[nodiscard]] int live_devices(Device::Kind kind) const {
    return live_devices_[static_cast<int>(kind)];
  }
  [[nodiscard]] std::deque<Recheck>::const_iterator find_for(DeviceId checker) const;

  std::uint64_t interval_;
  bool early_;
  std::uint64_t first_batch_;
  std::vector<DeviceState> devices_;
  std::array<int, 3> live_devices_{};  ///< Devices that have workers, by kind.
  std::deque<Recheck> waiting_;
  std::size_t outstanding_ = 0;
};

}  // namespace nqueens
