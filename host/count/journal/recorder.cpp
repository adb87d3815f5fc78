#include "host/count/journal/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <utility>

#include "host/support/strings.hpp"

namespace nqueens::journal {
namespace {

Milliseconds whole_milliseconds(std::chrono::nanoseconds time) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(time).count();
}

SourceId new_source_id() {
  std::random_device random;
  return std::uniform_int_distribution(kMinSourceId, kMaxSourceId)(random);
}

}  // namespace

Recorder::Recorder(const RunIdentity& run, std::function<void(std::string_view)> write)
    : codec_(run), write_(std::move(write)) {}

Provenance Recorder::provenance_of(const Device& device) const {
  const Origin& origin = device.origin ? *device.origin : origin_;
  const bool is_gpu = device.kind == Device::Kind::gpu;
  return {whole_milliseconds(start_.time_since_epoch()), is_gpu, origin.host,
          is_gpu ? fmt::format("{} {}", device.name, device.uuid) : origin.cpu, origin.build};
}

void Recorder::add(DeviceId id, const Device& device, const Record& record) {
  if (id >= sources_.size()) sources_.resize(id + 1);
  SourceState& source = sources_[id];
  const Milliseconds now = whole_milliseconds(std::chrono::steady_clock::now() - steady_start_);
  if (source.id == kNoSource) {
    source.id = new_source_id();
    if (device.seconds_at_work > 0)
      source.start = now - std::min(now, static_cast<Milliseconds>(1000 * device.seconds_at_work));
    Provenance provenance = provenance_of(device);
    provenance.start += source.start;
    write_(codec_.line(SourceEntry{source.id, provenance}));
  }
  const Milliseconds time = std::max(source.next_time, now - source.start);
  source.next_time = time + 1;
  source.unconfirmed.push_back(time);
  write_(codec_.line(DoneEntry{record, source.id, time}));
}

void Recorder::confirm(DeviceId id, std::size_t records) {
  if (records == 0) return;
  sources_[id].last_confirmed = sources_[id].unconfirmed[records - 1];
  write_verdict(sources_[id], records, /*withdraws=*/false);
}

void Recorder::write_reason(std::string_view why) {
  std::string comment = "# withdrawn: " + printable(std::string(why));
  std::ranges::replace_if(comment, [](unsigned char c) { return c > '~'; }, '?');
  write_(comment);
}

void Recorder::withdraw_confirmed(DeviceId id, const Device& /*device*/, std::string_view why) {
  if (id >= sources_.size()) return;
  const std::optional<Milliseconds> last = std::exchange(sources_[id].last_confirmed, {});
  if (!last) return;
  write_reason(why);
  write_(codec_.line(VerdictEntry{/*withdraws=*/true, sources_[id].id, {0, *last}}));
}

void Recorder::withdraw(DeviceId id, std::string_view why) {
  write_reason(why);
  write_verdict(sources_[id], sources_[id].unconfirmed.size(), /*withdraws=*/true);
}

void Recorder::write_verdict(SourceState& source, std::size_t records, bool withdraws) {
  std::deque<Milliseconds>& times = source.unconfirmed;
  write_(codec_.line(VerdictEntry{withdraws, source.id, {times.front(), times[records - 1]}}));
  times.erase(times.begin(), times.begin() + static_cast<std::ptrdiff_t>(records));
}

}  // namespace nqueens::journal
