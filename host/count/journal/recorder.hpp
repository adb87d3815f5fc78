// Turns what a scheduler reports into a journal's entries.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "host/count/journal/entries.hpp"
#include "host/schedule/record_log.hpp"

namespace nqueens::journal {

class Recorder final : public RecordLog {
 public:
  /// `write` takes a line without its ending.
  Recorder(const RunIdentity& run, std::function<void(std::string_view)> write);

  void add(DeviceId id, const Device& device, const Record& record) override;
  void confirm(DeviceId id, std::size_t records) override;
  void withdraw(DeviceId id, std::string_view why) override;
  void withdraw_confirmed(DeviceId id, const Device& device, std::string_view why) override;

 private:
  struct SourceState {
    SourceId id = kNoSource;  ///< Until its first record.
    Milliseconds start = 0;   ///< From the recorder's.
    Milliseconds next_time = 0;
    std::deque<Milliseconds> unconfirmed{};
    std::optional<Milliseconds> last_confirmed;
  };

  [[nodiscard]] Provenance provenance_of(const Device& device) const;
  void write_reason(std::string_view why);
  void write_verdict(SourceState& source, std::size_t records, bool withdraws);

  EntryCodec codec_;
  std::function<void(std::string_view)> write_;
  Origin origin_ = this_origin();
  std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  std::chrono::steady_clock::time_point steady_start_ = std::chrono::steady_clock::now();
  std::vector<SourceState> sources_;  ///< By device.
};

}  // namespace nqueens::journal
