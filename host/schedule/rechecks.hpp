// Decides which finished batches are counted again, and where; and remembers what each place has
// counted since it was last found right.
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

using DeviceId = std::size_t;

struct Recheck {
  Record record;
  DeviceId origin = 0;
};

class Rechecks {
 public:
  /// One in `interval` of each place's batches is counted again.
  explicit Rechecks(std::uint64_t interval) : interval_(interval) {}

  DeviceId add_worker(const Device& place);
  void remove_worker(DeviceId place);

  [[nodiscard]] const Device& place(DeviceId id) const { return places_[id].place; }
  [[nodiscard]] bool has(Device::Kind kind) const { return live(kind) > 0; }

  /// Whether only the witness can recount for this place.
  [[nodiscard]] bool is_lone_gpu(DeviceId place) const;

  /// Notes that the place begins a batch, and says whether that one is to be counted again.
  [[nodiscard]] bool begin_batch(DeviceId place);
  void finish_batch(DeviceId place, const Record& record, bool recheck);

  /// Asks for the place's latest batch to be counted again, unless it has been.
  void close(DeviceId place);

  [[nodiscard]] bool has_one_for(DeviceId checker) const {
    return find_for(checker) != waiting_.end();
  }
  [[nodiscard]] std::optional<Recheck> take_for(DeviceId checker);
  void give_back(const Recheck& recheck) { waiting_.push_front(recheck); }
  void confirm(const Recheck& recheck);

  /// Those waiting, or being counted.
  [[nodiscard]] std::size_t outstanding() const { return outstanding_; }

  [[nodiscard]] std::vector<UnitRange> unconfirmed(DeviceId place) const;

 private:
  struct State {
    Device place;
    int workers = 0;
    std::uint64_t batches = 0;
    int outstanding = 0;
    bool latest_is_asked = false;
    std::deque<Record> unconfirmed{};
  };

  void ask_for_latest(DeviceId place);
  [[nodiscard]] int live(Device::Kind kind) const { return live_[static_cast<int>(kind)]; }
  [[nodiscard]] std::deque<Recheck>::const_iterator find_for(DeviceId checker) const;

  std::uint64_t interval_;
  std::vector<State> places_;
  std::array<int, 3> live_{};  ///< Places, by kind.
  std::deque<Recheck> waiting_;
  std::size_t outstanding_ = 0;
};

}  // namespace nqueens
