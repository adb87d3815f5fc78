// What a scheduler tells the journal. A device's records are unconfirmed at first. Each is later
// confirmed or withdrawn. A withdrawal is for good.
#pragma once

#include <cstddef>
#include <string_view>

#include "host/schedule/device.hpp"
#include "host/schedule/record.hpp"

namespace nqueens {

/// The scheduler holds its lock during these calls, so they must be quick.
class RecordLog {
 public:
  virtual ~RecordLog() = default;

  virtual void add(DeviceId id, const Device& device, const Record& record) = 0;

  /// Confirms this many of the device's unconfirmed records, oldest first.
  virtual void confirm(DeviceId id, std::size_t records) = 0;

  /// Withdraws all of the device's unconfirmed records. It has at least one.
  virtual void withdraw(DeviceId id, std::string_view why) = 0;

  /// The device gave a wrong answer. Withdraws the records that it has had confirmed, if any.
  virtual void withdraw_confirmed(DeviceId id, const Device& device, std::string_view why) = 0;
};

}  // namespace nqueens
