// Shadows NVIDIA's header of this name, so that a C++ compiler builds the unchanged files of cuda/
// against the emulator. The runtime's signatures and types are the real ones.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "tests/emulator/kernel_interface.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are CUDA's.

// A host thread runs one block at a time, so a thread-local variable is shared by the block.
#undef __shared__
#define __shared__ thread_local
#undef __launch_bounds__
#define __launch_bounds__(...)
#undef __grid_constant__
#define __grid_constant__

using emulator::blockDim;
using emulator::blockIdx;
using emulator::gridDim;
using emulator::threadIdx;

namespace nqueens::cuda {
extern thread_local uint4 dynamic_shared_memory[];  // NOLINT: CUDA's form.
}

inline std::size_t __cvta_generic_to_shared(const void* pointer) {
  return static_cast<const char*>(pointer) -
         reinterpret_cast<const char*>(nqueens::cuda::dynamic_shared_memory);
}

inline void* __cvta_shared_to_generic(std::size_t address) {
  return reinterpret_cast<char*>(nqueens::cuda::dynamic_shared_memory) + address;
}

inline int __popc(unsigned x) {
  // Without -mpopcnt, std::popcount is a library call, and this is in every hot loop.
  x -= x >> 1 & 0x55555555U;
  x = (x & 0x33333333U) + (x >> 2 & 0x33333333U);
  return static_cast<int>(((x + (x >> 4)) & 0x0F0F0F0FU) * 0x01010101U >> 24);
}

inline int __popcll(unsigned long long x) { return std::popcount(x); }
inline int __ffs(int x) { return x == 0 ? 0 : std::countr_zero(static_cast<unsigned>(x)) + 1; }
inline int __clzll(long long x) { return std::countl_zero(static_cast<unsigned long long>(x)); }

inline unsigned __funnelshift_l(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((std::uint64_t{high} << 32 | low) << (shift & 31) >> 32);
}

inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((std::uint64_t{high} << 32 | low) >> (shift & 31));
}

inline unsigned __funnelshift_lc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((std::uint64_t{high} << 32 | low) << std::min(shift, 32U) >> 32);
}

inline unsigned __funnelshift_rc(unsigned low, unsigned high, unsigned shift) {
  return static_cast<unsigned>((std::uint64_t{high} << 32 | low) >> std::min(shift, 32U));
}

inline unsigned __brev(unsigned x) {
  x = (x & 0x55555555U) << 1 | (x >> 1 & 0x55555555U);
  x = (x & 0x33333333U) << 2 | (x >> 2 & 0x33333333U);
  return __builtin_bswap32((x & 0x0F0F0F0FU) << 4 | (x >> 4 & 0x0F0F0F0FU));
}

inline unsigned long long __brevll(unsigned long long x) {
  return static_cast<unsigned long long>(__brev(static_cast<unsigned>(x))) << 32 |
         __brev(static_cast<unsigned>(x >> 32));
}

inline unsigned __dp4a(unsigned a, unsigned b, unsigned sum) {
  return sum + ((a & 0xFF) * (b & 0xFF)) + ((a >> 8 & 0xFF) * (b >> 8 & 0xFF)) +
         ((a >> 16 & 0xFF) * (b >> 16 & 0xFF)) + ((a >> 24) * (b >> 24));
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
  const std::uint64_t bytes = std::uint64_t{high} << 32 | low;
  const auto pick = [&](int byte) {
    return static_cast<unsigned>(bytes >> (8 * (selector >> (4 * byte) & 7)) & 0xFF) << (8 * byte);
  };
  return pick(0) | pick(1) | pick(2) | pick(3);
}

inline unsigned __dp2a_hi(unsigned halves, unsigned bytes, unsigned sum) {
  return sum + ((halves & 0xFFFF) * (bytes >> 16 & 0xFF)) + ((halves >> 16) * (bytes >> 24));
}

// The tracer must see each of these as one atomic access and nothing more. They are inlined so that
// a race names the caller's line.
template <class Value>
[[gnu::always_inline]] inline Value atomicAdd(Value* address, std::type_identity_t<Value> value) {
  return __atomic_fetch_add(address, value, __ATOMIC_RELAXED);
}

[[gnu::always_inline]] inline unsigned atomicMax(unsigned* address, unsigned value) {
  const unsigned larger = std::max(emulator::untraced_load(address), value);
  return __atomic_exchange_n(address, larger, __ATOMIC_RELAXED);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes there.
[[gnu::always_inline]] inline unsigned long long atomicCAS(unsigned long long* address,
                                                           unsigned long long expected,
                                                           unsigned long long value) {
  __atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}

inline void __syncthreads(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  emulator::wait_for_block({file, line});
}

inline void __syncwarp(unsigned mask = ~0U, const char* file = __builtin_FILE(),
                       int line = __builtin_LINE()) {
  emulator::wait_for_warp(
      {.operation = emulator::WarpOperation::sync, .mask = mask, .site = {file, line}});
}

inline unsigned __ballot_sync(unsigned mask, int predicate) {
  return static_cast<unsigned>(
      emulator::wait_for_warp({.operation = emulator::WarpOperation::ballot,
                               .mask = mask,
                               .value = predicate != 0 ? 1U : 0U}));
}

template <class Value>
Value __shfl_sync(unsigned mask, Value value, int source_lane) {
  emulator::WarpCall call{.operation = emulator::WarpOperation::shuffle,
                          .mask = mask,
                          .source_lane = static_cast<unsigned>(source_lane) % 32};
  static_assert(sizeof(value) <= sizeof(call.value));
  std::memcpy(&call.value, &value, sizeof(value));
  const std::uint64_t result = emulator::wait_for_warp(call);
  std::memcpy(&value, &result, sizeof(value));
  return value;
}

template <class Value>
Value __shfl_xor_sync(unsigned mask, Value value, int lane_mask) {
  return __shfl_sync(mask, value, static_cast<int>(emulator::lane_id()) ^ lane_mask);
}

template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t* config, void (*kernel)(Parameters...),
                               Arguments&&... arguments) {
  return [&](Parameters... copies) {
    emulator::KernelCall call{
        reinterpret_cast<const void*>(kernel), [=] { kernel(copies...); }, {}};
    (emulator::collect_addresses(copies, call.addresses), ...);
    return emulator::launch(*config, call);
  }(std::forward<Arguments>(arguments)...);
}

template <class... Parameters>
cudaError_t cudaFuncSetAttribute(void (*kernel)(Parameters...), cudaFuncAttribute which,
                                 int value) {
  return cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel), which, value);
}

template <class... Parameters>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks,
                                                          void (*kernel)(Parameters...),
                                                          int block_threads, size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      blocks, reinterpret_cast<const void*>(kernel), block_threads, shared_bytes);
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
