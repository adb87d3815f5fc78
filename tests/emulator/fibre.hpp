// Fibres: stacks that take turns on one host thread. Each CUDA thread of a block runs on one.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

/// Saves the caller's registers on its stack, stores the stack pointer in `*from`, and resumes the
/// fibre whose stack pointer is in `*to`. The two may be the same.
extern "C" void emulator_switch_stacks(void** from, void* const* to);

namespace emulator {

class Fibre {
 public:
  /// Stands for the host thread's own stack.
  Fibre() = default;

  /// The first switch to this fibre calls `entry`, which must never return. Destroying the fibre
  /// frees its stack without unwinding it.
  explicit Fibre(void (*entry)());

  /// This must be the running fibre. Returns when another fibre switches back to it.
  void switch_to(const Fibre& next) {
    emulator_switch_stacks(&stack_pointer_, &next.stack_pointer_);
  }

  /// Starts loading the top of this suspended fibre's stack into the cache.
  void prefetch() const {
    for (int line = 0; line < 4; ++line) {
      __builtin_prefetch(static_cast<const char*>(stack_pointer_) + (std::ptrdiff_t{64} * line));
    }
  }

 private:
  struct alignas(16) Stack {
    std::array<void*, std::size_t{64} * 1024 / sizeof(void*)> words;
  };

  std::unique_ptr<Stack> stack_;
  void* stack_pointer_ = nullptr;
};

}  // namespace emulator
