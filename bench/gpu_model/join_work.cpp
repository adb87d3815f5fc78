#include "bench/gpu_model/join_work.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "bench/gpu_model/cost.hpp"
#include "cuda/join/bucket_rules.cuh"
#include "cuda/join/match_rules.cuh"
#include "host/engines/join/simd_generate.hpp"
#include "nqueens/detail/join/split_cost.hpp"
#include "tests/emulator/machine.hpp"

namespace gpu_model {
namespace {

namespace cuda = nqueens::cuda;
namespace join = nqueens::join;
using cuda::Key;
using nqueens::detail::Half;

constexpr std::size_t kTileKeys = cuda::kMaxTileKeys;

using BitFrequencies = std::array<float, 64>;

struct HostTile {
  std::span<const Key> keys;
  Key common;
};

struct HalfKeys {
  std::vector<Key> plain;
  std::vector<Key> tied;

  [[nodiscard]] std::size_t size() const { return plain.size() + tied.size(); }
};

/// Converts a CPU list, with its two arrays of words, to 64-bit keys as on the GPU.
std::vector<Key> to_keys(const join::ListView& list, Key key_bits) {
  std::vector<Key> keys(list.size);
  for (std::size_t i = 0; i < list.size; ++i) {
    const Key high = key_bits >> join::kWordBits == 0 ? 0 : list.word(join::kHigh)[i];
    keys[i] = high << join::kWordBits | list.word(join::kLow)[i];
  }
  return keys;
}

void add_generating(const Half& half, const join::GenerateWorkspace& workspace, JoinWork& work) {
  // Growing a list takes one step for each of its rows. Long lists add about four tests for each
  // entry that is kept.
  constexpr double kTestsPerEntry = 4;
  for (const int part : {0, 1}) {
    for (int queens = 1; queens <= half.part_size(part); ++queens) {
      const auto sets = static_cast<int>(workspace.row_sets->of_size(queens).size());
      work.part_steps += queens * (queens == half.part_size(part) ? half.sets() : sets);
    }
  }
  for (const auto set : workspace.row_sets->of_size(half.first_part_size).first(half.sets())) {
    const auto first = static_cast<double>(workspace.parts[0].on(set).size);
    const auto second = static_cast<double>(workspace.parts[1].on(half.other_rows(set)).size);
    work.part_steps += kTestsPerEntry * (first + second) / kWarpLanes;
    work.product_steps += std::ceil(std::max(first, second) / kWarpLanes) * std::min(first, second);
    ++work.products;
  }
}

/// Lists a half's keys with the CPU join, doubling `capacity` until they fit.
HalfKeys list_keys(const join::Units& units, const Half& half, Key key_bits, std::size_t capacity,
                   JoinWork& work) {
  const auto parts = [&] { return join::PartLists(capacity, half.rows); };
  join::GenerateWorkspace workspace{&units.row_sets(), {parts(), parts(), parts()}};
  const join::ListBuffer store(capacity, 2);
  const auto fillings = generate(half, key_bits, store.all(), workspace, {});
  if (!fillings) return list_keys(units, half, key_bits, 2 * capacity, work);
  add_generating(half, workspace, work);
  work.keys += static_cast<double>(fillings->size());
  return {to_keys(fillings->plain, key_bits), to_keys(fillings->tied, key_bits)};
}

BitFrequencies sample_frequencies(std::span<const Key> keys, std::size_t max_samples) {
  const std::size_t samples = std::min(keys.size(), max_samples);
  BitFrequencies frequencies{};
  for (std::size_t i = 0; i < samples; ++i) {
    for (Key key = keys[i * keys.size() / samples]; key != 0; key &= key - 1) {
      ++frequencies[std::countr_zero(key)];
    }
  }
  for (float& frequency : frequencies) frequency /= static_cast<float>(samples);
  return frequencies;
}

/// Buckets one list by the rules of cuda/join/bucket_kernels.cuh, and counts the work.
class HostBucketer {
 public:
  HostBucketer(unsigned list, const HalfKeys& other, JoinWork& work)
      : settled_keys_(cuda::settled_tiles(list) * kTileKeys),
        others_(
            sample_frequencies(other.plain.empty() ? other.tied : other.plain, cuda::kListSamples)),
        work_(&work) {}

  std::vector<HostTile> run(HalfKeys& keys, Key key_bits, int rounds) {
    split(keys.plain, key_bits, rounds);
    split(keys.tied, key_bits, rounds);
    return tiles_;
  }

 private:
  void split(std::span<Key> keys, Key untried_bits, int rounds) {
    const Key bit = keys.size() > settled_keys_ && rounds > 0 ? best_bit(keys, untried_bits) : 0;
    if (bit == 0) {
      add_tiles(keys);
      return;
    }
    work_->keys_moved += static_cast<double>(keys.size());
    std::size_t holders = 0;
    for (Key& key : keys) {
      const bool holds = (key & bit) != 0;
      std::swap(key, keys[holders]);
      holders += holds ? 1 : 0;
    }
    const std::size_t taken = holders == keys.size() ? holders : holders / kTileKeys * kTileKeys;
    split(keys.first(taken), untried_bits & ~bit, rounds - 1);
    split(keys.subspan(taken), untried_bits & ~bit, rounds - 1);
  }

  Key best_bit(std::span<const Key> keys, Key untried_bits) {
    ++work_->splits;
    const BitFrequencies own = sample_frequencies(keys, cuda::kBucketSamples);
    const float tiles = static_cast<float>(keys.size()) / float{kTileKeys};
    std::pair<float, Key> best{nqueens::detail::kNoSplit, 0};
    for (; untried_bits != 0; untried_bits &= untried_bits - 1) {
      const int bit = std::countr_zero(untried_bits);
      const float taken = std::floor(own[bit] * tiles) / tiles;
      if (taken > 0) {
        best = std::min(best, {nqueens::detail::split_cost(taken, others_[bit]), Key{1} << bit});
      }
    }
    return best.second;
  }

  void add_tiles(std::span<const Key> keys) {
    for (std::size_t first = 0; first < keys.size(); first += kTileKeys) {
      const auto tile = keys.subspan(first, std::min(kTileKeys, keys.size() - first));
      tiles_.push_back({tile, std::reduce(tile.begin(), tile.end(), ~Key{0}, std::bit_and<>())});
    }
  }

  std::size_t settled_keys_;
  BitFrequencies others_;
  JoinWork* work_;
  std::vector<HostTile> tiles_;
};

/// Adds the work of matching one tile of members with all the probes, multiplied by `times`.
void add_matching(const HostTile& members, double times, std::span<const HostTile> probes,
                  Key key_bits, JoinWork& work) {
  constexpr unsigned kSampledEvery = 31;
  const emulator::Profile card = emulator::h100();
  const cuda::TablePlan plan(
      cuda::TableCapacity(card.shared_per_multiprocessor - card.shared_reserved_per_block),
      static_cast<int>(std::bit_width(key_bits)), members.common, std::popcount(members.common));
  double look_ups = 0;
  std::size_t at = 0;
  for (const HostTile& tile : probes) {
    work.chunks_tested += times * cuda::kMaxTileKeys / cuda::kProbeChunkKeys;
    if ((tile.common & members.common) != 0) continue;
    work.chunks_filtered +=
        times * std::ceil(static_cast<double>(tile.keys.size()) / cuda::kProbeChunkKeys);
    work.filter_steps += times * std::ceil(static_cast<double>(tile.keys.size()) / kWarpLanes);
    for (; at < tile.keys.size(); at += kSampledEvery) {
      look_ups += (tile.keys[at] & members.common) == 0 ? kSampledEvery : 0;
    }
    at -= tile.keys.size();
  }
  const double tasks = std::ceil(static_cast<double>(probes.size()) / cuda::kProbeTilesPerTask);
  // Each warp ends a task with a step that is half empty on average.
  const double steps = (look_ups + (tasks * cuda::kMatchBlockThreads / 2)) / kWarpLanes;
  work.tasks += times * tasks;
  work.table_rows += times * tasks * plan.rows();
  work.look_ups += times * look_ups;
  work.look_up_steps[plan.tables] += times * steps;
  work.squeeze_steps += times * steps * plan.squeezed_bits;
}

}  // namespace

JoinWork work_of(const join::Units& units, const nqueens::detail::Join& join,
                 double expected_keys) {
  constexpr std::size_t kMaxMemberTiles = 1500;
  JoinWork work;
  const auto capacity = static_cast<std::size_t>((2 * expected_keys) + 1e5);
  HalfKeys members = list_keys(units, join.halves[0], join.key_bits, capacity, work);
  HalfKeys probes = list_keys(units, join.halves[1], join.key_bits, capacity, work);
  if (members.size() < probes.size()) std::swap(members, probes);
  if (probes.size() == 0) return work;

  const int rounds = cuda::bucket_rounds(static_cast<unsigned>((members.size() / kTileKeys) + 1));
  HostBucketer for_members(0, probes, work);
  HostBucketer for_probes(1, members, work);
  const std::vector<HostTile> member_tiles = for_members.run(members, join.key_bits, rounds);
  const std::vector<HostTile> probe_tiles = for_probes.run(probes, join.key_bits, rounds);
  const std::size_t samples = std::min(member_tiles.size(), kMaxMemberTiles);
  const double times = static_cast<double>(member_tiles.size()) / static_cast<double>(samples);
  for (std::size_t i = 0; i < samples; ++i) {
    add_matching(member_tiles[((2 * i) + 1) * member_tiles.size() / (2 * samples)], times,
                 probe_tiles, join.key_bits, work);
  }
  return work;
}

}  // namespace gpu_model
