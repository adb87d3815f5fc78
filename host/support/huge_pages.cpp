#include "host/support/huge_pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace nqueens {

void prefer_huge_pages(void* memory, std::size_t bytes) {
  constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;
  if (std::align(kHugePageBytes, kHugePageBytes, memory, bytes) != nullptr) {
    madvise(memory, bytes / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);  // Only a hint.
  }
}

void* allocate_zeroed(std::size_t bytes) {
  void* memory = std::calloc(std::max<std::size_t>(bytes, 1), 1);
  if (memory == nullptr) throw std::bad_alloc();
  prefer_huge_pages(memory, bytes);
  return memory;
}

}  // namespace nqueens
