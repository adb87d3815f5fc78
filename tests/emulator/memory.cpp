#include "tests/emulator/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

namespace emulator {
namespace {

constexpr std::size_t kAlignment = 256;

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

}  // namespace

DeviceMemory::Allocation::Allocation(std::span<std::byte> mapped, std::size_t bytes,
                                     Garbage filling)
    : mapping(mapped),
      padded(mapped.first(mapped.size() - page_bytes()).last(round_up(bytes, kAlignment))),
      usable(padded.first(bytes)),
      garbage(filling) {}

DeviceMemory::Allocation::~Allocation() { munmap(mapping.data(), mapping.size()); }

void DeviceMemory::Allocation::set_accessible(bool accessible) const {
  mprotect(mapping.data(), mapping.size() - page_bytes(),
           accessible ? PROT_READ | PROT_WRITE : PROT_NONE);
}

void* DeviceMemory::allocate(std::size_t bytes, Random& random) {
  const std::size_t length = round_up(bytes, page_bytes()) + page_bytes();
  void* mapped = mmap(nullptr, length, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::span mapping(static_cast<std::byte*>(mapped), length);
  const Allocation& allocation = allocations_.emplace_back(mapping, bytes, Garbage(random));
  allocation.set_accessible(true);
  if (!allocation.garbage.fill_lazily(allocation.padded)) {
    allocations_.pop_back();
    return nullptr;
  }
  allocation.set_accessible(accessible_);
  return allocation.usable.data();
}

bool DeviceMemory::free(const void* address) {
  return allocations_.remove_if([&](const Allocation& at) { return at.usable.data() == address; }) >
         0;
}

bool DeviceMemory::holds(const void* address, std::size_t bytes) const {
  return std::ranges::any_of(allocations_, [&](const Allocation& allocation) {
    const std::uintptr_t offset = to_integer(address) - to_integer(allocation.usable.data());
    return offset <= allocation.usable.size() && bytes <= allocation.usable.size() - offset;
  });
}

std::size_t DeviceMemory::allocated_bytes() const {
  std::size_t bytes = 0;
  for (const Allocation& allocation : allocations_) bytes += allocation.usable.size();
  return bytes;
}

std::vector<std::span<const std::byte>> DeviceMemory::allocations() const {
  std::vector<std::span<const std::byte>> all;
  all.reserve(allocations_.size());
  for (const Allocation& allocation : allocations_) all.emplace_back(allocation.usable);
  return all;
}

void DeviceMemory::set_accessible(bool accessible) {
  accessible_ = accessible;
  for (const Allocation& allocation : allocations_) allocation.set_accessible(accessible);
}

bool DeviceMemory::is_overrun() const {
  return std::ranges::any_of(allocations_, [](const Allocation& allocation) {
    return !allocation.garbage.is_intact(allocation.padded.subspan(allocation.usable.size()));
  });
}

bool is_mapped(const void* address) {
  // Values below 2^45 are taken for sizes and counts, even though AddressSanitizer maps its shadow
  // memory there.
  if (to_integer(address) >> 45 == 0) return false;
  const std::uintptr_t page = to_integer(address) / page_bytes() * page_bytes();
  unsigned char resident = 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the page is asked about, never used.
  return mincore(reinterpret_cast<void*>(page), 1, &resident) == 0;
}

}  // namespace emulator
