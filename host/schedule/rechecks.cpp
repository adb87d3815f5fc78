#include "host/schedule/rechecks.hpp"

#include <algorithm>

namespace nqueens {

using Kind = Device::Kind;

DeviceId Rechecks::add_worker(const Device& place) {
  auto state = std::ranges::find_if(
      places_, [&](const State& each) { return each.place.name == place.name; });
  if (state == places_.end()) state = places_.insert(state, {place});
  if (state->workers++ == 0) ++live_[static_cast<int>(place.kind)];
  return state - places_.begin();
}

void Rechecks::remove_worker(DeviceId place) {
  if (--places_[place].workers == 0) --live_[static_cast<int>(places_[place].place.kind)];
}

bool Rechecks::is_lone_gpu(DeviceId place) const {
  const State& state = places_[place];
  return state.place.kind == Kind::gpu && live(Kind::gpu) == (state.workers > 0 ? 1 : 0);
}

bool Rechecks::begin_batch(DeviceId place) {
  State& state = places_[place];
  // A slow checker gets fewer, not a backlog.
  return ++state.batches % interval_ == 0 && state.outstanding == 0;
}

void Rechecks::finish_batch(DeviceId place, const Record& record, bool recheck) {
  places_[place].unconfirmed.push_back(record);
  places_[place].latest_is_asked = false;
  if (recheck) ask_for_latest(place);
}

void Rechecks::close(DeviceId place) {
  if (!places_[place].unconfirmed.empty() && !places_[place].latest_is_asked) ask_for_latest(place);
}

void Rechecks::ask_for_latest(DeviceId place) {
  State& state = places_[place];
  waiting_.push_back({state.unconfirmed.back(), place});
  state.latest_is_asked = true;
  ++state.outstanding;
  ++outstanding_;
}

std::deque<Recheck>::const_iterator Rechecks::find_for(DeviceId checker) const {
  if (places_[checker].workers == 0) return waiting_.end();
  const Kind kind = place(checker).kind;
  return std::ranges::find_if(waiting_, [&](const Recheck& recheck) {
    if (is_lone_gpu(recheck.origin)) return kind == Kind::witness;
    // A GPU's batch would keep a CPU thread for minutes.
    if (place(recheck.origin).kind == Kind::gpu)
      return kind == Kind::gpu && checker != recheck.origin;
    return kind != Kind::witness &&
           (checker != recheck.origin || live(Kind::cpu) + live(Kind::gpu) == 1);
  });
}

std::optional<Recheck> Rechecks::take_for(DeviceId checker) {
  const auto found = find_for(checker);
  if (found == waiting_.end()) return std::nullopt;
  const Recheck recheck = *found;
  waiting_.erase(found);
  return recheck;
}

void Rechecks::confirm(const Recheck& recheck) {
  State& state = places_[recheck.origin];
  const auto checked = std::ranges::find(state.unconfirmed, recheck.record.units, &Record::units);
  if (checked != state.unconfirmed.end())
    state.unconfirmed.erase(state.unconfirmed.begin(), checked + 1);
  --state.outstanding;
  --outstanding_;
}

std::vector<UnitRange> Rechecks::unconfirmed(DeviceId place) const {
  std::vector<UnitRange> stretches;
  for (const Record& record : places_[place].unconfirmed) stretches.push_back(record.units);
  return stretches;
}

}  // namespace nqueens
