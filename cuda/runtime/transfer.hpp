// Device arrays that the host reads and writes by blocking copies.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/stream.hpp"

namespace nqueens::cuda {

/// A device array, and a page-locked host array of the same size through which it is copied.
/// A copy must fit in `size()`. It waits for all the work on its stream.
template <class Value>
class Mirror {
 public:
  explicit Mirror(std::size_t capacity) : device_(capacity), host_(capacity) {}

  [[nodiscard]] Value* data() const { return device_.data(); }
  [[nodiscard]] std::size_t size() const { return device_.size(); }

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

/// Returns the copy on the device, which is valid until the next upload.
template <class Value>
[[nodiscard]] Value* upload(Stream& stream, Growing<Mirror<Value>>& mirror,
                            std::type_identity_t<std::span<const Value>> values) {
  Mirror<Value>& grown = mirror.at_least(values.size());
  grown.upload(stream, values);
  return grown.data();
}

}  // namespace nqueens::cuda
