// A device's memory, streams and events. Its kernel launches are in device_kernels.cpp.
#include "tests/emulator/device.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace emulator {
namespace {

/// False for another device's handle, a destroyed one, and the default stream.
template <class Object>
bool owns(const std::list<Object>& objects, const Object* handle) {
  return std::ranges::any_of(objects, [&](const Object& object) { return &object == handle; });
}

std::uint64_t end_of(const CUstream_st& stream) { return stream.done + stream.pending.size(); }

}  // namespace

Activity Device::activity() const {
  Activity now = activity_;
  now.allocated_bytes = memory_.allocated_bytes();
  return now;
}

bool Device::has_fault(Fault fault) const {
  return setup_.fault == fault &&
         std::cmp_greater_equal(activity_.launches, setup_.launches_before_fault);
}

cudaError_t Device::allocate(void** address, std::size_t bytes) {
  if (status_ != cudaSuccess) return status_;
  if (has_fault(Fault::out_of_memory) || bytes > card().memory_bytes - memory_.allocated_bytes()) {
    return cudaErrorMemoryAllocation;
  }
  *address = memory_.allocate(bytes, random_);
  activity_.peak_bytes = std::max(activity_.peak_bytes, memory_.allocated_bytes());
  return *address == nullptr ? cudaErrorMemoryAllocation : cudaSuccess;
}

cudaError_t Device::free(void* address) {
  // Like the real call, this first waits for the whole device.
  for (CUstream_st& stream : streams_) run_until(stream, end_of(stream));
  return address == nullptr || memory_.free(address) ? status_ : cudaErrorInvalidValue;
}

cudaError_t Device::destroy(cudaStream_t stream) {
  if (!owns(streams_, stream)) return cudaErrorInvalidResourceHandle;
  wait(stream);
  for (CUevent_st& event : events_) {
    if (event.stream == stream) event.stream = nullptr;
  }
  streams_.remove_if([&](const CUstream_st& each) { return &each == stream; });
  return status_;
}

cudaError_t Device::destroy(cudaEvent_t event) {
  const auto removed = events_.remove_if([&](const CUevent_st& each) { return &each == event; });
  return removed == 0 ? cudaErrorInvalidResourceHandle : status_;
}

cudaError_t Device::copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction,
                         cudaStream_t stream) {
  const bool to_device =
      direction == cudaMemcpyHostToDevice || direction == cudaMemcpyDeviceToDevice;
  const bool from_device =
      direction == cudaMemcpyDeviceToHost || direction == cudaMemcpyDeviceToDevice;
  const auto is_in_place = [&](const void* address, bool on_device) {
    return on_device ? memory_.holds(address, bytes) : !memory_.holds(address, 1);
  };
  if (!is_in_place(to, to_device) || !is_in_place(from, from_device)) return cudaErrorInvalidValue;
  if (!to_device) activity_.bytes_to_host += bytes;
  // The fault flips one bit in a list of results. It spares a single counter, which the host may
  // need to end the run.
  const bool corrupt =
      !to_device && bytes > sizeof(std::uint64_t) && has_fault(Fault::wrong_result);
  ++activity_.copies;
  return enqueue(stream, [=, this] {
    milliseconds_ += kMillisecondsACopy;
    std::memcpy(to, from, bytes);
    if (corrupt) *static_cast<std::byte*>(to) ^= std::byte{1};
  });
}

cudaError_t Device::fill(void* address, int byte, std::size_t bytes, cudaStream_t stream) {
  if (!memory_.holds(address, bytes)) return cudaErrorInvalidValue;
  return enqueue(stream, [=] { std::memset(address, byte, bytes); });
}

cudaError_t Device::record(cudaEvent_t event, cudaStream_t stream) {
  if (!owns(events_, event) || !owns(streams_, stream)) return cudaErrorInvalidResourceHandle;
  if (event->is_timed) {
    event->milliseconds = std::make_shared<float>(-1);
    enqueue(stream, [this, when = event->milliseconds] { *when = milliseconds_; });
  }
  event->stream = stream;
  event->position = end_of(*stream);
  return status_;
}

cudaError_t Device::elapsed(float* milliseconds, cudaEvent_t from, cudaEvent_t to) const {
  for (const CUevent_st* event : {from, to}) {
    if (!owns(events_, event) || !event->milliseconds) return cudaErrorInvalidResourceHandle;
    if (*event->milliseconds < 0) return cudaErrorNotReady;
  }
  *milliseconds = *to->milliseconds - *from->milliseconds;
  return status_;
}

cudaError_t Device::wait(cudaStream_t stream) {
  if (!owns(streams_, stream)) return cudaErrorInvalidResourceHandle;
  return run_until(*stream, end_of(*stream));
}

cudaError_t Device::wait(cudaEvent_t event) {
  if (!owns(events_, event)) return cudaErrorInvalidResourceHandle;
  return event->stream == nullptr ? status_ : run_until(*event->stream, event->position);
}

cudaError_t Device::enqueue(cudaStream_t stream, std::function<void()> work) {
  if (!owns(streams_, stream)) return cudaErrorInvalidResourceHandle;
  if (status_ == cudaSuccess) stream->pending.push_back(std::move(work));
  return status_;
}

cudaError_t Device::run_until(CUstream_st& stream, std::uint64_t position) {
  if (stream.done >= position) return status_;
  memory_.set_accessible(true);
  for (; stream.done < position; ++stream.done, stream.pending.pop_front()) {
    if (status_ == cudaSuccess) stream.pending.front()();
  }
  memory_.set_accessible(false);
  return status_;
}

}  // namespace emulator
