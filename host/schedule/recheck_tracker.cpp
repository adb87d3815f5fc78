#include "host/schedule/recheck_tracker.hpp"

#include <algorithm>

namespace nqueens {

DeviceId RecheckTracker::add_worker(const Device& device) {
  auto state = std::ranges::find_if(
      devices_, [&](const DeviceState& each) { return each.device.name == device.name; });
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
  // Skip the recheck while an earlier one is unfinished, so that a slow checker builds no backlog.
  return ++state.batches % interval_ == 0 && state.outstanding == 0;
}

void RecheckTracker::finish_batch(DeviceId id, const Record& record, bool to_be_rechecked) {
  devices_[id].unconfirmed.push_back(record);
  devices_[id].latest_is_requested = false;
  if (to_be_rechecked) request_latest(id);
}

void RecheckTracker::request_final_recheck(DeviceId id) {
  if (!devices_[id].unconfirmed.empty() && !devices_[id].latest_is_requested) request_latest(id);
}

void RecheckTracker::request_latest(DeviceId id) {
  DeviceState& state = devices_[id];
  waiting_.push_back({state.unconfirmed.back(), id});
  state.latest_is_requested = true;
  ++state.outstanding;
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

void RecheckTracker::confirm(const Recheck& recheck) {
  DeviceState& state = devices_[recheck.origin];
  const auto checked = std::ranges::find(state.unconfirmed, recheck.record.units, &Record::units);
  if (checked != state.unconfirmed.end())
    state.unconfirmed.erase(state.unconfirmed.begin(), checked + 1);
  --state.outstanding;
  --outstanding_;
}

std::vector<UnitRange> RecheckTracker::unconfirmed(DeviceId id) const {
  std::vector<UnitRange> ranges;
  for (const Record& record : devices_[id].unconfirmed) ranges.push_back(record.units);
  return ranges;
}

}  // namespace nqueens
