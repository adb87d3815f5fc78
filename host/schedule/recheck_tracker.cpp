#include "host/schedule/recheck_tracker.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace nqueens {

DeviceId RecheckTracker::add_worker(const Device& device) {
  auto state = std::ranges::find_if(
      devices_, [&](const DeviceState& each) { return each.device.is(device); });
  if (state == devices_.end()) state = devices_.insert(state, {device});
  if (state->workers++ == 0) ++live_devices_[static_cast<int>(device.kind)];
  return state - devices_.begin();
}

void RecheckTracker::remove_worker(DeviceId id) {
  if (--devices_[id].workers == 0) --live_devices_[static_cast<int>(devices_[id].device.kind)];
}

bool RecheckTracker::is_lone_gpu(DeviceId id) const {
  const DeviceState& state = devices_[id];
  return state.device.kind == Device::Kind::gpu &&
         live_devices(Device::Kind::gpu) == (state.workers > 0 ? 1 : 0);
}

bool RecheckTracker::begin_batch(DeviceId id) {
  DeviceState& state = devices_[id];
  const std::uint64_t number = first_batch_ + ++state.batches;
  const bool is_due =
      number % interval_ == 0 || (early_ && number < interval_ && std::has_single_bit(number));
  // A device has one recheck at a time. So a slow checker builds no backlog, and no batch is
  // confirmed while its own recheck could still fail.
  if (!is_due || state.recheck_is_planned || state.outstanding > 0) return false;
  state.recheck_is_planned = true;
  return true;
}

void RecheckTracker::finish_batch(DeviceId id, const Record& record, bool to_be_rechecked) {
  devices_[id].unconfirmed.push_back(record);
  if (!to_be_rechecked) return;
  devices_[id].recheck_is_planned = false;
  waiting_.push_back({record, id, devices_[id].withdrawals});
  ++devices_[id].outstanding;
  ++outstanding_;
}

std::deque<Recheck>::const_iterator RecheckTracker::find_for(DeviceId checker) const {
  if (devices_[checker].workers == 0) return waiting_.end();
  const Device::Kind kind = device(checker).kind;
  return std::ranges::find_if(waiting_, [&](const Recheck& recheck) {
    if (is_lone_gpu(recheck.origin)) return kind == Device::Kind::cpu_checker;
    // Only another GPU rechecks a GPU's full-size batch: a CPU thread would need minutes.
    if (device(recheck.origin).kind == Device::Kind::gpu)
      return kind == Device::Kind::gpu && checker != recheck.origin;
    // A CPU thread rechecks its own batch only if it is the only device.
    return kind != Device::Kind::cpu_checker &&
           (checker != recheck.origin ||
            live_devices(Device::Kind::cpu) + live_devices(Device::Kind::gpu) == 1);
  });
}

std::optional<Recheck> RecheckTracker::take_for(DeviceId checker) {
  const auto found = find_for(checker);
  if (found == waiting_.end()) return std::nullopt;
  const Recheck recheck = *found;
  waiting_.erase(found);
  return recheck;
}

void RecheckTracker::give_back(const Recheck& recheck) {
  if (!is_obsolete(recheck)) waiting_.push_front(recheck);
}

std::size_t RecheckTracker::confirm(const Recheck& recheck) {
  DeviceState& state = devices_[recheck.origin];
  --state.outstanding;
  --outstanding_;
  const auto end = std::ranges::find(state.unconfirmed, recheck.record.units, &Record::units) + 1;
  const std::size_t confirmed = end - state.unconfirmed.begin();
  state.unconfirmed.erase(state.unconfirmed.begin(), end);
  return confirmed;
}

std::size_t RecheckTracker::confirm_all(DeviceId id) {
  return std::exchange(devices_[id].unconfirmed, {}).size();
}

std::vector<Record> RecheckTracker::withdraw(DeviceId id) {
  DeviceState& state = devices_[id];
  ++state.withdrawals;
  state.recheck_is_planned = false;
  outstanding_ -= std::exchange(state.outstanding, 0);
  std::erase_if(waiting_, [&](const Recheck& recheck) { return recheck.origin == id; });
  return std::exchange(state.unconfirmed, {});
}

}  // namespace nqueens
