// What shared and device memory hold before a kernel writes them.
#pragma once

#include <cstddef>
#include <span>

#include "tests/emulator/random.hpp"

namespace emulator {

/// One random byte, repeated. It is never zero, which would hide a missing clear.
class Garbage {
 public:
  explicit Garbage(Random& random) : byte_(static_cast<std::byte>(random() | 0x81)) {}

  void fill(std::span<std::byte> memory) const;

  /// Like `fill`, for a range that ends at a page boundary within a private, writable mapping. The
  /// pages of a large range cost no time or memory until they are touched. False if the host has no
  /// room.
  [[nodiscard]] bool fill_lazily(std::span<std::byte> memory) const;

  /// Whether the memory still holds nothing but this garbage.
  [[nodiscard]] bool is_intact(std::span<const std::byte> memory) const;

 private:
  std::byte byte_;
};

}  // namespace emulator
