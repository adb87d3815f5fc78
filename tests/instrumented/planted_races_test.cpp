// Each kind of race must be caught in any order of threads, and its corrected version must pass.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

#include "tests/instrumented/fixture.hpp"

namespace emulator {
namespace {

using nqueens::cuda::Grid;
using nqueens::cuda::kAllLanes;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pair;

void expect_in_any_order(Kernel kernel, const Grid& grid,
                         const ::testing::Matcher<std::string>& violation) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    EXPECT_THAT(activity_of(kernel, grid, {.seed = seed}).violation, violation) << "seed " << seed;
  }
}

void expect_race(const std::string& between, const Grid& grid, Kernel kernel) {
  expect_in_any_order(kernel, grid, HasSubstr("a race between " + between));
}

void expect_no_race(const Grid& grid, Kernel kernel) {
  expect_in_any_order(kernel, grid, IsEmpty());
}

void nothing() {}
void vote() { __ballot_sync(kAllLanes, 1); }
void shuffle() { __shfl_sync(kAllLanes, 0, 0); }
void sync_warp() { __syncwarp(); }
void sync_block() { __syncthreads(); }

template <void (*kBetween)(), unsigned kDistance>
void store_then_load(unsigned* /*words*/) {
  shared(threadIdx.x) = 1;
  kBetween();
  use(shared(threadIdx.x ^ kDistance));
}

TEST_F(Instrumented, OnlyABarrierOrdersLanes) {
  expect_race("lanes in shared", kOneWarp, store_then_load<nothing, 1>);
  expect_race("lanes in shared", kOneWarp, store_then_load<vote, 1>);
  expect_race("lanes in shared", kOneWarp, store_then_load<shuffle, 1>);
  expect_no_race(kOneWarp, store_then_load<nothing, 0>);
  expect_no_race(kOneWarp, store_then_load<sync_warp, 1>);
  expect_no_race(kOneWarp, store_then_load<sync_block, 1>);
}

TEST_F(Instrumented, OnlyABlocksBarrierOrdersWarps) {
  expect_race("warps in shared", kTwoWarps, store_then_load<sync_warp, 32>);
  expect_no_race(kTwoWarps, store_then_load<sync_block, 32>);
}

/// The vote makes the store come after its own warp's loads.
template <void (*kBetween)(), unsigned kStorer>
void all_load_then_one_stores(unsigned* words) {
  use(words[0]);
  vote();
  kBetween();
  if (threadIdx.x == kStorer) words[0] = 1;
}

TEST_F(Instrumented, AStoreRacesWithAnyOfManyLoads) {
  expect_race("lanes in device", kOneWarp, all_load_then_one_stores<nothing, 7>);
  expect_race("warps in device", kTwoWarps, all_load_then_one_stores<sync_warp, 7>);
  expect_race("warps in device", kTwoWarps, all_load_then_one_stores<sync_warp, 40>);
  expect_no_race(kTwoWarps, all_load_then_one_stores<sync_block, 7>);
  // One early load is remembered through any number of later, ordered ones.
  expect_race("warps in shared", kTwoWarps, [](unsigned*) {
    if (threadIdx.x == 63) use(shared(0));
    if (threadIdx.x >= 32) return;
    for (int round = 0; round < 50; ++round) {
      use(shared(0));
      __syncwarp();
    }
    if (threadIdx.x == 0) shared(0) = 1;
  });
}

TEST_F(Instrumented, NothingOrdersBlocksButEachHasItsOwnSharedMemory) {
  expect_race("blocks in device", kTwoBlocks, [](unsigned* words) {
    __syncthreads();
    words[threadIdx.x] = 1;
    __syncthreads();
  });
  expect_race("blocks in device", kTwoBlocks, [](unsigned* words) {
    use(words[0]);
    __syncthreads();
    if (blockIdx.x == 0 && threadIdx.x == 0) words[0] = 1;
  });
  expect_no_race(kTwoBlocks, [](unsigned* words) {
    shared((threadIdx.x + blockIdx.x) % 32) = words[100];
    words[(32 * blockIdx.x) + threadIdx.x] = 1;
  });
}

TEST_F(Instrumented, AtomicsRaceOnlyWithPlainAccesses) {
  expect_no_race({2, 64, 8}, [](unsigned* words) {
    atomicAdd(&shared(0), 1);
    atomicMax(&shared(0), 1);
    atomicAdd(words, 1);
    __syncthreads();
    use(shared(0));
  });
  expect_race("lanes in shared", kOneWarp, [](unsigned*) {
    if (threadIdx.x == 0) shared(0) = 0;
    vote();
    atomicAdd(&shared(0), 1);
  });
  expect_race("warps in shared", kTwoWarps, [](unsigned*) {
    atomicMax(&shared(0), 1);
    __syncwarp();
    use(shared(0));
  });
  expect_race("blocks in device", kTwoBlocks, [](unsigned* words) {
    atomicAdd(words, 1);
    __syncthreads();
    use(words[0]);
  });
}

/// Lane 0 stores, and synchronises with lane 1, which then synchronises with lane 2.
template <unsigned kLoader>
void pass_along(unsigned* /*words*/) {
  if (threadIdx.x == 0) shared(0) = 1;
  if (threadIdx.x < 2) __syncwarp(0b011);
  if (threadIdx.x == 1 || threadIdx.x == 2) __syncwarp(0b110);
  if (threadIdx.x == kLoader) use(shared(0));
}

TEST_F(Instrumented, APartialMaskOrdersItsOwnLanes) {
  expect_no_race(kOneWarp, pass_along<1>);
  expect_no_race(kOneWarp, pass_along<2>);
  expect_race("lanes", kOneWarp, pass_along<3>);
}

TEST_F(Instrumented, AccessesOfAnyWidthRaceWhereTheyOverlap) {
  expect_no_race(kOneWarp, [](unsigned*) { shared<std::uint8_t>(threadIdx.x) = 1; });
  expect_race("lanes", kOneWarp, [](unsigned*) {
    if (threadIdx.x == 0) shared<uint4>(0) = {};
    if (threadIdx.x == 1) use(shared<std::uint8_t>(15));
  });
  using Large = std::array<unsigned, 600>;
  expect_race("lanes", kOneWarp, [](unsigned*) {
    if (threadIdx.x == 0) shared<Large>(0) = shared<Large>(1);
    if (threadIdx.x == 1) shared(1199) = 1;
  });
}

TEST_F(Instrumented, LibraryCallsAndStaticSharedMemoryAreSeen) {
  expect_race("lanes", kOneWarp, [](unsigned* words) { std::memset(words, 0, 40); });
  expect_race("lanes", kOneWarp, [](unsigned* words) { std::memcpy(&shared(0), words, 40); });
  expect_race("lanes", kOneWarp,
              [](unsigned* words) { std::copy_n(words, blockDim.x, words + 99); });
  expect_race("lanes in shared", kOneWarp, [](unsigned*) {
    __shared__ unsigned total;
    use(++total);
  });
}

TEST_F(Instrumented, ARaceNamesBothLines) {
  const Kernel kernel = [](unsigned* words) {
    if (threadIdx.x == 3) words[0] = 1;
    vote();
    if (threadIdx.x == 5) atomicAdd(words, 1);
  };
  const auto line = [here = __LINE__](int above) {
    return "test.cpp:" + std::to_string(here - above);
  };
  EXPECT_THAT(activity_of(kernel, kOneWarp, {}).violation,
              AllOf(HasSubstr("a store by thread 3 at "),
                    HasSubstr(line(4) + ", then an atomic by thread 5 at "), EndsWith(line(2))));
}

TEST_F(Instrumented, RemovingEachBarrierTellsTheNeededFromTheNeedless) {
  const Kernel kernel = [](unsigned*) {
    shared(threadIdx.x) = 1;
    __syncthreads();
    use(shared(threadIdx.x ^ 32));
    __syncthreads();  // Either of these two would do.
    __syncthreads();
    shared(threadIdx.x) = 2;
    __syncwarp();
    use(shared(threadIdx.x ^ 1));
  };
  const auto line = [here = __LINE__](int above) {
    return EndsWith(":" + std::to_string(here - above));
  };
  const Activity seen = activity_of(kernel, kTwoWarps, {.tracing = {.remove_barriers = true}});
  EXPECT_THAT(seen.violation, IsEmpty());
  EXPECT_THAT(seen.races_without_barrier,
              ElementsAre(Pair(line(8), HasSubstr("warps")), Pair(line(6), ""), Pair(line(5), ""),
                          Pair(line(3), HasSubstr("lanes"))));
}

}  // namespace
}  // namespace emulator
