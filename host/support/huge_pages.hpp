// Allocates large random-access arrays on huge pages, which cause fewer TLB misses.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <vector>

namespace nqueens {

/// Asks the kernel for huge pages. Call it before the memory is first touched.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Reserves capacity, on huge pages where the system allows.
template <class Value>
void reserve_huge(std::vector<Value>& values, std::size_t size) {
  values.reserve(size);
  prefer_huge_pages(values.data(), size * sizeof(Value));
}

struct FreeMemory {
  void operator()(void* memory) const { std::free(memory); }
};

template <class Value>
using ZeroedArray = std::unique_ptr<Value[], FreeMemory>;  // NOLINT(modernize-avoid-c-arrays)

[[nodiscard]] void* allocate_zeroed(std::size_t bytes);

/// Allocates a zeroed array, on huge pages where the system allows. The pages are not touched here,
/// so the threads that fill the array share the cost of the page faults.
template <class Value>
[[nodiscard]] ZeroedArray<Value> zeroed_array(std::size_t size) {
  return ZeroedArray<Value>(static_cast<Value*>(allocate_zeroed(size * sizeof(Value))));
}

}  // namespace nqueens
