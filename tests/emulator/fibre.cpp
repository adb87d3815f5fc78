// The stack switch, for the two kinds of CPU that CUDA runs on.
//
// Every warp operation costs a switch for each lane, so switches dominate the emulator's time.
// This one is faster than Boost.Context's or swapcontext for two reasons. It skips the
// floating-point control registers, which no kernel changes. And it ends in a return instruction,
// so that the CPU still predicts the returns that follow.
#include "tests/emulator/fibre.hpp"

#include <algorithm>
#include <span>

#ifdef __x86_64__

asm(R"(
  .pushsection .text
  .p2align 4
  .globl emulator_switch_stacks
  .type emulator_switch_stacks, @function
emulator_switch_stacks:
  .irp saved, rbp, rbx, r12, r13, r14, r15
  push %\saved
  .endr
  mov %rsp, (%rdi)
  mov (%rsi), %rsp
  .irp saved, r15, r14, r13, r12, rbx, rbp
  pop %\saved
  .endr
  ret
  .size emulator_switch_stacks, . - emulator_switch_stacks
  .popsection
)");

// A new stack holds six registers, the address to resume at, and a null return address for `entry`.
constexpr std::size_t kFirstFrameWords = 8;
constexpr std::size_t kResumeAddressWord = 6;

#elif defined(__aarch64__)

asm(R"(
  .pushsection .text
  .p2align 4
  .globl emulator_switch_stacks
  .type emulator_switch_stacks, %function
emulator_switch_stacks:
  stp x19, x20, [sp, -16]!
  stp x21, x22, [sp, -16]!
  stp x23, x24, [sp, -16]!
  stp x25, x26, [sp, -16]!
  stp x27, x28, [sp, -16]!
  stp d8, d9, [sp, -16]!
  stp d10, d11, [sp, -16]!
  stp d12, d13, [sp, -16]!
  stp d14, d15, [sp, -16]!
  stp x29, x30, [sp, -16]!
  mov x2, sp
  str x2, [x0]
  ldr x2, [x1]
  mov sp, x2
  ldp x29, x2, [sp], 16
  ldp d14, d15, [sp], 16
  ldp d12, d13, [sp], 16
  ldp d10, d11, [sp], 16
  ldp d8, d9, [sp], 16
  ldp x27, x28, [sp], 16
  ldp x25, x26, [sp], 16
  ldp x23, x24, [sp], 16
  ldp x21, x22, [sp], 16
  ldp x19, x20, [sp], 16
  mov x30, xzr  // A null return address ends the backtraces of a new fibre.
  ret x2
  .size emulator_switch_stacks, . - emulator_switch_stacks
  .popsection
)");

// A new stack holds twenty registers. The second, x30, is the address to resume at.
constexpr std::size_t kFirstFrameWords = 20;
constexpr std::size_t kResumeAddressWord = 1;

#else
#error "the emulator needs x86-64 or aarch64; configure with -DNQUEENS_EMULATOR=OFF"
#endif

namespace emulator {

Fibre::Fibre(void (*entry)()) : stack_(std::make_unique_for_overwrite<Stack>()) {
  // Stacks a power of two apart would compete for the same few cache sets, so their tops are
  // staggered over a page.
  constexpr std::size_t kCacheLineWords = 8;
  thread_local std::size_t fibres_made = 0;
  const std::size_t unused_words = (5 * fibres_made++) % 64 * kCacheLineWords;
  const auto frame =
      std::span(stack_->words).last(kFirstFrameWords + unused_words).first(kFirstFrameWords);
  std::ranges::fill(frame, nullptr);
  frame[kResumeAddressWord] = reinterpret_cast<void*>(entry);
  stack_pointer_ = static_cast<void*>(frame.data());
}

}  // namespace emulator
