// Device arrays that the host reads and writes by blocking copies.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/stream.hpp"

namespace nqueens::cuda {

/// A device array, and a page-locked host array of the same size through which it is copied.
/// A copy must fit in `capacity()`. It waits for all the work on its stream.
template <class Value>
class Mirror {
 public:
  explicit Mirror(std::size_t capacity) : device_(capacity), host_(capacity) {}

  [[nodiscard]] Value* data() const { return device_.data(); }
  [[nodiscard]] std::size_t capacity() const { return device_.size(); }

  void upload(Stream& stream, std::span<const Value> values) {
    std::ranges::copy(values, host_.span().begin());
    stream.copy(device_, host_, values.size());
    stream.wait();
  }

  [[nodiscard]] std::vector<Value> download(Stream& stream, std::size_t count) {
    stream.copy(host_, device_, count);
    stream.wait();
    return {host_.data(), host_.data() + count};
  }

 private:
  DeviceBuffer<Value> device_;
  PinnedBuffer<Value> host_;
};

/// A `Mirror` that grows to fit whatever is uploaded.
template <class Value>
class GrowingMirror {
 public:
  /// Returns the copy on the device, which is valid until the next upload.
  [[nodiscard]] const Value* upload(Stream& stream, std::span<const Value> values) {
    if (!mirror_ || values.size() > mirror_->capacity()) {
      // Allocating waits for the whole device, so leave room to grow.
      mirror_.emplace(values.size() + (values.size() / 2));
    }
    mirror_->upload(stream, values);
    return mirror_->data();
  }

 private:
  std::optional<Mirror<Value>> mirror_;
};

}  // namespace nqueens::cuda
