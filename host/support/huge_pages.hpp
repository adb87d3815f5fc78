// Large arrays that are read at random, where huge pages save misses in the TLB.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <vector>

namespace nqueens {

/// Asks for huge pages, for memory that is not yet touched.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// For large vectors read at random.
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

/// For large arrays read at random. Pages are huge where the system allows, and are not touched
/// here, so the threads that fill them share that cost.
template <class Value>
[[nodiscard]] ZeroedArray<Value> zeroed_array(std::size_t size) {
  return ZeroedArray<Value>(static_cast<Value*>(allocate_zeroed(size * sizeof(Value))));
}

}  // namespace nqueens
