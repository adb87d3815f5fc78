#include "tests/emulator/tracer.hpp"

#include "tests/emulator/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tests/emulator/program_image.hpp"

namespace emulator {
namespace {

bool contains(Tracer::Bytes bytes, const void* address) {
  return to_integer(address) - to_integer(bytes.data()) < bytes.size();
}

template <class... Variables>
bool is_in_any(const void* address, const Variables&... variables) {
  return (contains(std::as_bytes(std::span(&variables, 1)), address) || ...);
}

std::uint64_t extend_hash(std::uint64_t hash, const void* instruction) {
  return (hash + to_integer(instruction)) * 0x9E3779B97F4A7C15;
}

std::string name_of(const BarrierSite& site) { return fmt::format("{}:{}", site.file, site.line); }

std::string describe(const Race& race) {
  constexpr std::array kSeparations{"", "lanes", "warps", "blocks"};
  constexpr std::array kKinds{"a load", "a store", "an atomic"};
  const auto side = [&](const Access& access) {
    return fmt::format("{} by thread {} at {}", kKinds.at(static_cast<std::size_t>(access.kind)),
                       access.thread, source_line(access.code));
  };
  return fmt::format("a race between {} in {} memory: {}, then {}",
                     kSeparations.at(static_cast<std::size_t>(race.separation)),
                     race.later.space == MemorySpace::shared ? "shared" : "device",
                     side(race.earlier), side(race.later));
}

}  // namespace

bool is_instrumented() { return has_instrumented_code; }

Tracer::Tracer(const Tracing& tracing, std::size_t block_threads, std::vector<Bytes> device_memory,
               Activity& activity)
    : remove_barriers_(tracing.remove_barriers),
      activity_(&activity),
      thread_local_storage_(thread_local_storage()),
      device_memory_(std::move(device_memory)) {
  std::ranges::sort(device_memory_, {}, [](Bytes bytes) { return to_integer(bytes.data()); });
  if (tracing.detect_races || tracing.remove_barriers) detector_.emplace(block_threads);
  if (tracing.count_accesses) {
    counter_.emplace(block_threads, activity);
    call_stacks_.resize(block_threads);
  }
}

void Tracer::begin_block() {
  if (detector_) detector_->begin_block();
  for (Removal& removal : removals_) {
    if (removal.detector) removal.detector->begin_block();
  }
}

void Tracer::end_block() {
  if (counter_) counter_->flush_all();
}

void Tracer::switch_to(unsigned thread) {
  thread_ = thread;
  trips_at_switch_ = probe_counts.trips;
}

void Tracer::enter_function(const void* caller) {
  if (call_stacks_.empty()) return;
  CallStack& stack = call_stacks_[thread_];
  const std::uint64_t hash = extend_hash(stack.top(), caller);
  ++stack.depth;
  stack.top() = hash;
}

void Tracer::leave_function() {
  if (!call_stacks_.empty()) --call_stacks_[thread_].depth;
}

// `__shared__` is `thread_local` here, as are the emulator's own variables that kernels use.
inline std::optional<MemorySpace> Tracer::space_of(const void* address) const {
  if (contains(thread_local_storage_, address)) {
    if (is_in_any(address, threadIdx, blockIdx, blockDim, gridDim, probe_counts)) {
      return std::nullopt;
    }
    return MemorySpace::shared;
  }
  const auto above = std::ranges::upper_bound(device_memory_, to_integer(address), {},
                                              [](Bytes bytes) { return to_integer(bytes.data()); });
  if (above == device_memory_.begin() || !contains(above[-1], address)) return std::nullopt;
  return MemorySpace::device;
}

void Tracer::access(const void* address, std::size_t bytes, AccessKind kind,
                    const void* instruction) {
  const std::optional<MemorySpace> space = space_of(address);
  if (!space) return;
  const Access access{to_integer(address), bytes, kind, *space, thread_, code_offset(instruction)};
  detect(access);
  if (counter_) {
    counter_->log(access, extend_hash(call_stacks_[thread_].top(), instruction),
                  probe_counts.trips - trips_at_switch_);
  }
}

void Tracer::detect(const Access& access) {
  if (!detector_ || race_) return;
  if (const std::optional<Race> race = detector_->check(access)) {
    race_ = race;
    return;
  }
  for (Removal& removal : removals_) {
    if (!removal.detector) continue;
    if (const std::optional<Race> race = removal.detector->check(access)) {
      activity_->races_without_barrier[name_of(removal.site)] = describe(*race);
      removal.detector.reset();
    }
  }
}

template <class Sync>
void Tracer::synchronise(const BarrierSite& site, Sync sync) {
  if (!detector_) return;
  if (remove_barriers_ && std::ranges::count(removals_, site, &Removal::site) == 0) {
    const bool has_raced = !activity_->races_without_barrier[name_of(site)].empty();
    removals_.push_back({site, has_raced ? std::nullopt : detector_});
  }
  sync(*detector_);
  for (Removal& removal : removals_) {
    if (removal.detector && removal.site != site) sync(*removal.detector);
  }
}

void Tracer::on_block_barrier(const BarrierSite& site) {
  if (counter_) counter_->flush_all();
  synchronise(site, [](RaceDetector& detector) { detector.sync_block(); });
}

void Tracer::on_warp_operation(unsigned warp, const WarpCall& call) {
  if (counter_ && call.mask == ~0U) counter_->flush(warp);
  // Votes and shuffles order nothing in memory.
  if (call.operation != WarpOperation::sync) return;
  synchronise(call.site, [&](RaceDetector& detector) { detector.sync_warp(warp, call.mask); });
}

std::string Tracer::race() const { return race_ ? describe(*race_) : ""; }

}  // namespace emulator
