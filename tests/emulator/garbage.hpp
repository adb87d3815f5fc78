#pragma once

#include <algorithm>
#include <cstddef>
#include <random>
#include <span>

namespace emulator {

/// What memory holds before it is written. It is never zero, which would hide a missing clear.
class Garbage {
 public:
  explicit Garbage(std::mt19937_64& random) : byte_(static_cast<std::byte>(random() | 0x81)) {}

  void fill(std::span<std::byte> memory) const { std::ranges::fill(memory, byte_); }

  [[nodiscard]] bool is_intact(std::span<const std::byte> memory) const {
    return std::ranges::all_of(memory, [this](std::byte byte) { return byte == byte_; });
  }

 private:
  std::byte byte_;
};

}  // namespace emulator
