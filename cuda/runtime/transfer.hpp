// Small copies that the host waits for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/stream.hpp"

namespace nqueens::cuda {

/// A device array with a page-locked twin.
template <class Value>
class Mirror {
 public:
  explicit Mirror(std::size_t capacity) : device_(capacity), host_(capacity) {}

  [[nodiscard]] Value* data() const { return device_.data(); }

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

}  // namespace nqueens::cuda
