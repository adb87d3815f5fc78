// One device's memory. The host faults on it except while the device is running, and every
// allocation ends at a page that always faults.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <span>
#include <vector>

#include "tests/emulator/garbage.hpp"
#include "tests/emulator/random.hpp"

namespace emulator {

inline std::uintptr_t to_integer(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address);
}

class DeviceMemory {
 public:
  /// Null if the host has no room.
  [[nodiscard]] void* allocate(std::size_t bytes, Random& random);

  /// False if this is not the start of an allocation.
  bool free(const void* address);

  /// Whether the range lies within one allocation.
  [[nodiscard]] bool holds(const void* address, std::size_t bytes) const;

  [[nodiscard]] std::size_t allocated_bytes() const;

  [[nodiscard]] std::vector<std::span<const std::byte>> allocations() const;

  /// While memory is not accessible, touching it faults.
  void set_accessible(bool accessible);

  /// Whether anything wrote between the end of an allocation and its guard page.
  [[nodiscard]] bool is_overrun() const;

 private:
  /// An allocation is pushed up against its guard page, as far as 256-byte alignment allows:
  ///
  ///     | unused | usable | under 256 bytes of garbage | guard page |
  ///              |<-------------- padded ------------->|
  ///     |<------------------------ mapping ------------------------>|
  struct Allocation {
    Allocation(std::span<std::byte> mapped, std::size_t bytes, Garbage filling);
    Allocation(const Allocation&) = delete;
    Allocation& operator=(const Allocation&) = delete;
    ~Allocation();

    void set_accessible(bool accessible) const;

    std::span<std::byte> mapping;
    std::span<std::byte> padded;
    std::span<std::byte> usable;
    Garbage garbage;
  };

  std::list<Allocation> allocations_;
  bool accessible_ = false;
};

/// Whether the address is in the heap, a stack or a mapping, of either the host or a device.
[[nodiscard]] bool is_mapped(const void* address);

}  // namespace emulator
