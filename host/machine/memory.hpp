#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace nqueens {

/// The bytes that this process can still take: the least that the machine, its container and its
/// own limits allow.
[[nodiscard]] double available_memory();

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
