// The calls that -fsanitize=thread puts before every access. ThreadSanitizer's own library is not
// linked: these functions replace it, and report to the tracer. A hook that is missing here is a
// link error.
#include <cstddef>
#include <cstdint>

#include "tests/emulator/tracer.hpp"

namespace {

using emulator::AccessKind;
using emulator::running_tracer;

/// The tracer is off during its own work, which may call instrumented copies of inline functions.
/// This function must be inlined, so that the return address is the hook's.
[[gnu::always_inline]] inline void trace(const volatile void* address, std::size_t bytes,
                                         AccessKind kind) {
  emulator::Tracer* tracer = running_tracer;
  if (tracer == nullptr) return;
  running_tracer = nullptr;
  tracer->access(const_cast<const void*>(address), bytes, kind, __builtin_return_address(0));
  running_tracer = tracer;
}

[[gnu::always_inline]] inline void trace_copy(void* to, const void* from, std::size_t bytes) {
  trace(from, bytes, AccessKind::load);
  trace(to, bytes, AccessKind::store);
}

}  // namespace

// NOLINTBEGIN(bugprone-*, readability-*): the names and types are the compiler's and the linker's.

#define PLAIN_HOOKS(prefix, bytes)                                                     \
  void prefix##read##bytes(void* address) { trace(address, bytes, AccessKind::load); } \
  void prefix##write##bytes(void* address) { trace(address, bytes, AccessKind::store); }

// Host code in cuda/ comes here too, so these must be truly atomic.
#define UPDATE_HOOK(bits, name, builtin)                                                       \
  std::uint##bits##_t __tsan_atomic##bits##_##name(volatile std::uint##bits##_t* address,      \
                                                   std::uint##bits##_t value, int /*order*/) { \
    trace(address, sizeof(value), AccessKind::atomic);                                         \
    return builtin(address, value, __ATOMIC_SEQ_CST);                                          \
  }

#define ATOMIC_HOOKS(bits, Word)                                                                 \
  UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                                               \
  UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                                               \
  UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                               \
  UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                                               \
  UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                                 \
  UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                                               \
  Word __tsan_atomic##bits##_load(const volatile Word* address, int /*order*/) {                 \
    trace(address, sizeof(Word), AccessKind::atomic);                                            \
    return __atomic_load_n(address, __ATOMIC_SEQ_CST);                                           \
  }                                                                                              \
  void __tsan_atomic##bits##_store(volatile Word* address, Word value, int /*order*/) {          \
    trace(address, sizeof(Word), AccessKind::atomic);                                            \
    __atomic_store_n(address, value, __ATOMIC_SEQ_CST);                                          \
  }                                                                                              \
  Word __tsan_atomic##bits##_compare_exchange_val(volatile Word* address, Word expected,         \
                                                  Word value, int /*order*/, int /*order*/) {    \
    trace(address, sizeof(Word), AccessKind::atomic);                                            \
    return __sync_val_compare_and_swap(address, expected, value);                                \
  }                                                                                              \
  bool __tsan_atomic##bits##_compare_exchange_strong(volatile Word* address, Word* expected,     \
                                                     Word value, int /*order*/, int /*order*/) { \
    trace(address, sizeof(Word), AccessKind::atomic);                                            \
    return __atomic_compare_exchange_n(address, expected, value, false, __ATOMIC_SEQ_CST,        \
                                       __ATOMIC_SEQ_CST);                                        \
  }                                                                                              \
  [[gnu::alias("__tsan_atomic" #bits "_compare_exchange_strong")]] bool                          \
  __tsan_atomic##bits##_compare_exchange_weak(volatile Word*, Word*, Word, int, int);

extern "C" {

void __tsan_init() { emulator::has_instrumented_code = true; }

void __tsan_func_entry(void* caller) {
  if (running_tracer != nullptr) running_tracer->enter_function(caller);
}

void __tsan_func_exit() {
  if (running_tracer != nullptr) running_tracer->leave_function();
}

void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

void __tsan_vptr_read(void* /*address*/) {}
void __tsan_vptr_update(void* /*address*/, void* /*value*/) {}

PLAIN_HOOKS(__tsan_, 1)
PLAIN_HOOKS(__tsan_, 2)
PLAIN_HOOKS(__tsan_, 4)
PLAIN_HOOKS(__tsan_, 8)
PLAIN_HOOKS(__tsan_, 16)
PLAIN_HOOKS(__tsan_unaligned_, 2)
PLAIN_HOOKS(__tsan_unaligned_, 4)
PLAIN_HOOKS(__tsan_unaligned_, 8)
PLAIN_HOOKS(__tsan_unaligned_, 16)

void __tsan_read_range(void* address, std::size_t bytes) {
  trace(address, bytes, AccessKind::load);
}
void __tsan_write_range(void* address, std::size_t bytes) {
  trace(address, bytes, AccessKind::store);
}

ATOMIC_HOOKS(8, std::uint8_t)
ATOMIC_HOOKS(32, std::uint32_t)
ATOMIC_HOOKS(64, std::uint64_t)

// The compilers do not instrument these three, as ThreadSanitizer's library would intercept them.
// The linker's --wrap sends them here.
void* __real_memcpy(void* to, const void* from, std::size_t bytes);
void* __real_memmove(void* to, const void* from, std::size_t bytes);
void* __real_memset(void* address, int byte, std::size_t bytes);

void* __wrap_memcpy(void* to, const void* from, std::size_t bytes) {
  trace_copy(to, from, bytes);
  return __real_memcpy(to, from, bytes);
}

void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
  trace_copy(to, from, bytes);
  return __real_memmove(to, from, bytes);
}

void* __wrap_memset(void* address, int byte, std::size_t bytes) {
  trace(address, bytes, AccessKind::store);
  return __real_memset(address, byte, bytes);
}

// Newer versions of clang call them by these names.
[[gnu::alias("__wrap_memcpy")]] void* __tsan_memcpy(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memmove")]] void* __tsan_memmove(void*, const void*, std::size_t);
[[gnu::alias("__wrap_memset")]] void* __tsan_memset(void*, int, std::size_t);

}  // extern "C"

// NOLINTEND(bugprone-*, readability-*)
