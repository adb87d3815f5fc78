#include "tests/emulator/garbage.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <utility>

namespace emulator {

void Garbage::fill(std::span<std::byte> memory) const {
  std::memset(memory.data(), std::to_integer<int>(byte_), memory.size());
}

// Engines allocate tens of megabytes for a real card, and a test touches little of that. So one
// chunk of garbage goes into a file in memory, which is mapped copy-on-write over and over.
bool Garbage::fill_lazily(std::span<std::byte> memory) const {
  constexpr std::size_t kChunkBytes = std::size_t{512} * 1024;
  if (memory.size() < 2 * kChunkBytes) {
    fill(memory);
    return true;
  }
  const auto first_chunk = memory.first(kChunkBytes);
  fill(first_chunk);
  const int file = memfd_create("garbage", MFD_CLOEXEC);
  if (file < 0) return false;
  bool succeeded = std::cmp_equal(write(file, first_chunk.data(), kChunkBytes), kChunkBytes);
  // From the end, which is aligned, until what remains lies within the first chunk.
  for (; succeeded && memory.size() > kChunkBytes;
       memory = memory.first(memory.size() - kChunkBytes)) {
    succeeded = mmap(memory.last(kChunkBytes).data(), kChunkBytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_FIXED, file, 0) != MAP_FAILED;
  }
  close(file);
  return succeeded;
}

bool Garbage::is_intact(std::span<const std::byte> memory) const {
  // All bytes are equal if the memory equals itself shifted by one.
  return memory.empty() || (memory[0] == byte_ &&
                            std::memcmp(memory.data(), memory.data() + 1, memory.size() - 1) == 0);
}

}  // namespace emulator
