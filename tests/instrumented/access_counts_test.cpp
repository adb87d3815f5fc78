// Patterns of access whose requests and bank conflicts are known.
#include <array>
#include <cstdint>

#include "tests/instrumented/fixture.hpp"

namespace emulator {
namespace {

/// Requests, passes and lanes.
using Counts = std::array<std::uint64_t, 3>;

Counts counts_of(const SharedTraffic& traffic) {
  return {traffic.requests, traffic.passes, traffic.lanes};
}

Activity counted(Kernel kernel, const nqueens::cuda::Grid& grid = kOneWarp) {
  return activity_of(kernel, grid, {.tracing = {.count_accesses = true}});
}

Counts plain(Kernel kernel) { return counts_of(counted(kernel).shared_loads_and_stores); }
Counts atomic(Kernel kernel) { return counts_of(counted(kernel).shared_atomics); }

template <class Value, unsigned kStride>
void load(unsigned* /*words*/) {
  const Value value = shared<Value>(threadIdx.x * kStride);
  use(value);
}

template <class Value, unsigned kStride>
void add(unsigned* /*words*/) {
  atomicAdd(&shared<Value>(threadIdx.x * kStride), 1);
}

TEST_F(Instrumented, LoadsConflictByBankAndBroadcast) {
  EXPECT_EQ(plain(load<unsigned, 1>), (Counts{1, 1, 32}));
  EXPECT_EQ(plain(load<unsigned, 2>), (Counts{1, 2, 32}));
  EXPECT_EQ(plain(load<unsigned, 32>), (Counts{1, 32, 32}));
  EXPECT_EQ(plain(load<unsigned, 33>), (Counts{1, 1, 32}));
  EXPECT_EQ(plain(load<unsigned, 0>), (Counts{1, 1, 32}));
  EXPECT_EQ(plain(load<std::uint8_t, 1>), (Counts{1, 1, 32}));
  EXPECT_EQ(plain([](unsigned*) { use(shared(threadIdx.x % 3 * 32)); }), (Counts{1, 3, 32}));
  EXPECT_EQ(plain([](unsigned*) { shared(threadIdx.x * 4) += 1; }), (Counts{2, 8, 64}));
}

TEST_F(Instrumented, WideAccessesGoByHalfAndQuarterWarps) {
  EXPECT_EQ(plain(load<std::uint64_t, 1>), (Counts{1, 2, 32}));
  EXPECT_EQ(plain(load<std::uint64_t, 2>), (Counts{1, 4, 32}));
  EXPECT_EQ(plain(load<uint4, 1>), (Counts{1, 4, 32}));
  EXPECT_EQ(plain(load<uint4, 8>), (Counts{1, 32, 32}));
  EXPECT_EQ(plain(load<std::array<uint4, 2>, 1>), (Counts{2, 16, 64}));
  // A quarter warp with no lane at work takes no pass.
  EXPECT_EQ(plain([](unsigned*) {
              if (threadIdx.x < 2) shared<uint4>(threadIdx.x * 8) = shared<uint4>(100);
            }),
            (Counts{2, 3, 4}));
  EXPECT_EQ(plain([](unsigned* words) {
              if (threadIdx.x >= 8) return;
              const uint4 row = shared<uint4>(threadIdx.x);
              words[threadIdx.x] = row.x & row.y & row.z & row.w;
            }),
            (Counts{1, 1, 8}));
}

TEST_F(Instrumented, AtomicsConflictEvenOnOneAddress) {
  EXPECT_EQ(atomic(add<unsigned, 1>), (Counts{1, 1, 32}));
  EXPECT_EQ(atomic(add<unsigned, 4>), (Counts{1, 4, 32}));
  EXPECT_EQ(atomic(add<unsigned, 0>), (Counts{1, 32, 32}));
  EXPECT_EQ(atomic(add<unsigned long long, 1>), (Counts{1, 2, 32}));
  const Kernel in_pairs = [](unsigned*) { atomicMax(&shared(threadIdx.x / 2), 0); };
  EXPECT_EQ(atomic(in_pairs), (Counts{1, 2, 32}));
  EXPECT_EQ(plain(in_pairs), Counts{});
}

[[gnu::noinline]] void add_to_own_word() { atomicAdd(&shared(threadIdx.x), 1); }

TEST_F(Instrumented, EachBranchAndEachTripIsARequest) {
  EXPECT_EQ(atomic([](unsigned*) {
              if (threadIdx.x % 2 == 0) add_to_own_word();
              use(shared(99));
              if (threadIdx.x % 2 == 1) add_to_own_word();
            }),
            (Counts{2, 2, 32}));
  EXPECT_EQ(atomic([](unsigned*) {
              for (unsigned i = 0; i < threadIdx.x % 4; ++i) add_to_own_word();
            }),
            (Counts{3, 3, 48}));
  // Where lanes skip trips, a probe or a warp operation shows which accesses go together.
  EXPECT_EQ(atomic([](unsigned*) {
              for (unsigned i = 0; i < 4; ++i) {
                note_trip(true);
                if (threadIdx.x % 4 == i) atomicAdd(&shared(0), 1);
              }
            }),
            (Counts{4, 32, 32}));
  EXPECT_EQ(atomic([](unsigned*) {
              for (unsigned i = 0; i < 4; ++i) {
                nqueens::cuda::lanes_where(true);
                if (threadIdx.x % 4 == i) add_to_own_word();
              }
            }),
            (Counts{4, 4, 32}));
}

TEST_F(Instrumented, CountsAddUpOverWarpsAndBlocksAndKeepDeviceAtomicsApart) {
  const Activity seen = counted(
      [](unsigned* words) {
        shared(threadIdx.x) = words[1];
        __syncthreads();
        if (threadIdx.x % 32 < 5) atomicAdd(words, 1);
      },
      {3, 64, 256});
  EXPECT_EQ(counts_of(seen.shared_loads_and_stores), (Counts{6, 6, 192}));
  EXPECT_EQ(counts_of(seen.shared_atomics), Counts{});
  EXPECT_EQ(seen.device_atomic_requests, 6U);
  EXPECT_EQ(seen.device_atomic_lanes, 30U);
}

}  // namespace
}  // namespace emulator
