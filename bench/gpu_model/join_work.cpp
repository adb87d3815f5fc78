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
#include "nqueens/detail/join/split.hpp"
#include "tests/emulator/machine.hpp"

namespace gpu_model {
namespace {

namespace cuda = nqueens::cuda;
namespace join = nqueens::join;
using cuda::Key;
using nqueens::detail::Half;

constexpr std::size_t kTileKeys = cuda::kMaxTileKeys;

using Shares = std::array<float, 64>;

struct Tile {
  std::span<const Key> keys;
  Key common;
};

struct Keys {
  std::vector<Key> plain;
  std::vector<Key> tied;

  [[nodiscard]] std::size_t size() const { return plain.size() + tied.size(); }
};

std::vector<Key> joined_words(const join::List& list, Key key_bits) {
  std::vector<Key> keys(list.size);
  for (std::size_t i = 0; i < list.size; ++i) {
    const Key high = key_bits >> join::kWordBits == 0 ? 0 : list.word(join::kHigh)[i];
    keys[i] = high << join::kWordBits | list.word(join::kLow)[i];
  }
  return keys;
}

void add_generating(const Half& half, const join::GenerateSpace& space, JoinWork& work) {
  // A step for each row of each list, and for the longer lists about four tests to an entry kept.
  constexpr double kTestsPerEntry = 4;
  for (const int part : {0, 1}) {
    for (int queens = 1; queens <= half.part_size(part); ++queens) {
      const auto sets = static_cast<int>(space.row_sets->of_size(queens).size());
      work.part_steps += queens * (queens == half.part_size(part) ? half.sets() : sets);
    }
  }
  for (const auto set : space.row_sets->of_size(half.first_part).first(half.sets())) {
    const auto first = static_cast<double>(space.parts[0].on(set).size);
    const auto second = static_cast<double>(space.parts[1].on(half.other_rows(set)).size);
    work.part_steps += kTestsPerEntry * (first + second) / kWarpLanes;
    work.meeting_steps += std::ceil(std::max(first, second) / kWarpLanes) * std::min(first, second);
    ++work.meetings;
  }
}

Keys list_keys(const join::Units& units, const Half& half, Key key_bits, std::size_t capacity,
               JoinWork& work) {
  const auto parts = [&] { return join::Parts(capacity, half.rows); };
  join::GenerateSpace space{&units.row_sets(), {parts(), parts(), parts()}};
  const join::Store store(capacity, 2);
  const auto fillings = generate(half, key_bits, store.all(), space, {});
  if (!fillings) return list_keys(units, half, key_bits, 2 * capacity, work);
  add_generating(half, space, work);
  work.keys += static_cast<double>(fillings->size());
  return {joined_words(fillings->plain, key_bits), joined_words(fillings->tied, key_bits)};
}

Shares sample_shares(std::span<const Key> keys, std::size_t most_samples) {
  const std::size_t samples = std::min(keys.size(), most_samples);
  Shares shares{};
  for (std::size_t i = 0; i < samples; ++i) {
    for (Key key = keys[i * keys.size() / samples]; key != 0; key &= key - 1) {
      ++shares[std::countr_zero(key)];
    }
  }
  for (float& share : shares) share /= static_cast<float>(samples);
  return shares;
}

class Bucketer {
 public:
  Bucketer(unsigned list, const Keys& other, JoinWork& work)
      : settled_keys_(cuda::settled_tiles(list) * kTileKeys),
        others_(sample_shares(other.plain.empty() ? other.tied : other.plain, cuda::kListSamples)),
        work_(&work) {}

  std::vector<Tile> run(Keys& keys, Key key_bits, int rounds) {
    split(keys.plain, key_bits, rounds);
    split(keys.tied, key_bits, rounds);
    return tiles_;
  }

 private:
  void split(std::span<Key> keys, Key untried, int rounds) {
    const Key bit = keys.size() > settled_keys_ && rounds > 0 ? best_bit(keys, untried) : 0;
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
    split(keys.first(taken), untried & ~bit, rounds - 1);
    split(keys.subspan(taken), untried & ~bit, rounds - 1);
  }

  Key best_bit(std::span<const Key> keys, Key untried) {
    ++work_->splits;
    const Shares own = sample_shares(keys, cuda::kBucketSamples);
    const float tiles = static_cast<float>(keys.size()) / float{kTileKeys};
    std::pair<float, Key> best{nqueens::detail::kNoSplit, 0};
    for (; untried != 0; untried &= untried - 1) {
      const int bit = std::countr_zero(untried);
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
  Shares others_;
  JoinWork* work_;
  std::vector<Tile> tiles_;
};

/// The tile stands for `times` tiles of members.
void add_matching(const Tile& members, double times, std::span<const Tile> probes, Key key_bits,
                  JoinWork& work) {
  constexpr unsigned kSampledEvery = 31;
  const emulator::Profile card = emulator::h100();
  const cuda::TablePlan plan(
      cuda::TableRoom(card.shared_per_multiprocessor - card.shared_reserved_per_block),
      static_cast<int>(std::bit_width(key_bits)), members.common, std::popcount(members.common));
  double look_ups = 0;
  std::size_t at = 0;
  for (const Tile& tile : probes) {
    work.runs_offered += times * cuda::kMaxTileKeys / cuda::kRunKeys;
    if ((tile.common & members.common) != 0) continue;
    work.runs_sifted += times * std::ceil(static_cast<double>(tile.keys.size()) / cuda::kRunKeys);
    work.sift_steps += times * std::ceil(static_cast<double>(tile.keys.size()) / kWarpLanes);
    for (; at < tile.keys.size(); at += kSampledEvery) {
      look_ups += (tile.keys[at] & members.common) == 0 ? kSampledEvery : 0;
    }
    at -= tile.keys.size();
  }
  const double tasks = std::ceil(static_cast<double>(probes.size()) / cuda::kRangeTiles);
  // Each warp ends a task with a step that is part empty.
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
  Keys members = list_keys(units, join.halves[0], join.key_bits, capacity, work);
  Keys probes = list_keys(units, join.halves[1], join.key_bits, capacity, work);
  if (members.size() < probes.size()) std::swap(members, probes);
  if (probes.size() == 0) return work;

  const int rounds = cuda::bucket_rounds(static_cast<unsigned>((members.size() / kTileKeys) + 1));
  Bucketer for_members(0, probes, work);
  Bucketer for_probes(1, members, work);
  const std::vector<Tile> member_tiles = for_members.run(members, join.key_bits, rounds);
  const std::vector<Tile> probe_tiles = for_probes.run(probes, join.key_bits, rounds);
  const std::size_t samples = std::min(member_tiles.size(), kMaxMemberTiles);
  const double times = static_cast<double>(member_tiles.size()) / static_cast<double>(samples);
  for (std::size_t i = 0; i < samples; ++i) {
    add_matching(member_tiles[((2 * i) + 1) * member_tiles.size() / (2 * samples)], times,
                 probe_tiles, join.key_bits, work);
  }
  return work;
}

}  // namespace gpu_model
