// A memory access by a kernel, as the tracer passes it to the race detector and the access counter.
#pragma once

#include <cstddef>
#include <cstdint>

namespace emulator {

inline constexpr unsigned kLanes = 32;

enum class AccessKind : std::uint8_t { load, store, atomic };

enum class MemorySpace : std::uint8_t { shared, device };

/// One thread's access to shared or device memory.
struct Access {
  std::uintptr_t address = 0;
  std::size_t bytes = 0;
  AccessKind kind = AccessKind::load;
  MemorySpace space = MemorySpace::shared;
  unsigned thread = 0;     ///< The thread's index in its block.
  std::uint32_t code = 0;  ///< The instruction, as `code_offset` gives it.
};

}  // namespace emulator
