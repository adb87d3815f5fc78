// Groups joins into batches that fit the memory budget, and runs each batch through the three
// stages: generate, bucket and match.
#include "cuda/join/join_counter.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "cuda/join/bucketer.cuh"
#include "cuda/join/generator.cuh"
#include "cuda/join/matcher.cuh"

namespace nqueens::cuda {
namespace {

using detail::Join;

/// Two halves, each with a plain and a tied tile.
constexpr std::size_t kMinTiles = 4;
/// With no more tiles than this, 32 bits can index both copies of the keys and number a join's
/// tasks, and 64 bits can sum its pairs.
constexpr std::size_t kMaxTiles = (std::size_t{1} << 21) - 1;

/// The part lists get the budget divided by this, and the keys get the rest.
constexpr std::size_t kPartsBudgetDivisor = 4;

int select(int device) {
  check(cudaSetDevice(device), "start the GPU");
  return device;
}

class DeviceJoinCounter final : public JoinCounter {
 public:
  DeviceJoinCounter(int device, const detail::RowSets& row_sets, detail::JoinLimits limits)
      : device_(select(device)),
        tile_keys_(static_cast<unsigned>(std::min<std::size_t>(limits.block_keys, kMaxTileKeys))),
        max_tiles_(std::clamp((limits.bytes - (limits.bytes / kPartsBudgetDivisor)) /
                                  ((2 * sizeof(Key) * tile_keys_) + Bucketer::kBytesPerTile),
                              kMinTiles, kMaxTiles)),
        generator_(row_sets, limits.bytes / kPartsBudgetDivisor),
        matcher_(generator_.max_joins()),
        lists_(2 * generator_.max_joins()) {}

  DeviceJoinCounter(const DeviceJoinCounter&) = delete;
  DeviceJoinCounter& operator=(const DeviceJoinCounter&) = delete;
  ~DeviceJoinCounter() override { static_cast<void>(cudaSetDevice(device_)); }

  std::vector<JoinOutcome> count(std::span<const Join> joins,
                                 const std::stop_token& stop) override {
    select(device_);
    std::vector<JoinOutcome> outcomes(joins.size());
    std::size_t at_once = generator_.max_joins();
    for (std::size_t first = 0; first < joins.size() && !stop.stop_requested();) {
      const auto batch = joins.subspan(first, std::min(at_once, joins.size() - first));
      if (const auto sizes = generator_.measure(stream_, batch)) {
        count_measured(batch, *sizes, std::span(outcomes).subspan(first), stop);
      } else if (batch.size() > 1) {
        at_once = batch.size() / 2;
        continue;
      } else {
        const auto& [top, bottom] = batch.front().halves;
        outcomes[first].half_to_slice =
            top.sliceable_entries() < bottom.sliceable_entries() ? 1 : 0;
      }
      first += batch.size();
    }
    return outcomes;
  }

 private:
  [[nodiscard]] std::uint64_t tiles_for(std::uint64_t keys) const {
    return (keys + tile_keys_ - 1) / tile_keys_;
  }

  [[nodiscard]] std::uint64_t tiles_for(const HalfSize& size) const {
    return tiles_for(size.plain) + tiles_for(size.tied);
  }

  /// Counts the joins in groups that fit `max_tiles_`, and flags any join too large by itself.
  void count_measured(std::span<const Join> joins, std::span<const HalfSize> sizes,
                      std::span<JoinOutcome> outcomes, const std::stop_token& stop) {
    std::vector<KeyList> lists;
    for (unsigned join = 0; join < joins.size() && !stop.stop_requested(); ++join) {
      // The longer list gives the members, because its tiles will have more bits in common.
      const int longer =
          sizes[2 * std::size_t{join}].total() < sizes[(2 * join) + 1].total() ? 1 : 0;
      const unsigned members = (2 * join) + longer;
      const unsigned probes = members ^ 1;
      const std::uint64_t tiles = tiles_for(sizes[members]) + tiles_for(sizes[probes]);
      if (sizes[probes].total() == 0) continue;
      if (tiles > max_tiles_) {
        outcomes[join].half_to_slice = longer;
        continue;
      }
      if (!lists.empty() && lists.back().end_tile + tiles > max_tiles_) {
        count_lists(std::exchange(lists, {}), outcomes, stop);
      }
      for (const unsigned half : {members, probes}) {
        append(lists, half, joins[join].key_bits, sizes[half]);
      }
    }
    if (!lists.empty() && !stop.stop_requested()) count_lists(lists, outcomes, stop);
  }

  void append(std::vector<KeyList>& lists, unsigned half, Key key_bits, HalfSize size) const {
    const unsigned first_tile = lists.empty() ? 0 : lists.back().end_tile;
    lists.push_back({.key_bits = key_bits,
                     .half = half,
                     .plain_keys = static_cast<unsigned>(size.plain),
                     .tied_keys = static_cast<unsigned>(size.tied),
                     .first_tile = first_tile,
                     .first_tied_tile = first_tile + static_cast<unsigned>(tiles_for(size.plain)),
                     .end_tile = first_tile + static_cast<unsigned>(tiles_for(size))});
  }

  void count_lists(const std::vector<KeyList>& lists, std::span<JoinOutcome> outcomes,
                   const std::stop_token& stop) {
    const unsigned tiles = lists.back().end_tile;
    lists_.upload(stream_, lists);
    // Round up, so that the buffer seldom has to grow.
    keys_.reserve(std::size_t{2} * std::min<std::size_t>(std::bit_ceil(tiles), max_tiles_) *
                  tile_keys_);
    const KeysView keys{lists_.data(), keys_.data(), tiles, tile_keys_};

    generator_.write_keys(stream_, keys, lists.size());
    const KeyTile* bucketed = bucketer_.run(stream_, keys, lists, stop);
    if (stop.stop_requested()) return;
    const std::vector<std::uint64_t> pairs = matcher_.run(stream_, keys, lists, bucketed, stop);
    for (std::size_t i = 0; i < pairs.size(); ++i) outcomes[lists[2 * i].half / 2].pairs = pairs[i];
  }

  int device_;
  unsigned tile_keys_;
  std::size_t max_tiles_;
  KeyGenerator generator_;
  Bucketer bucketer_;
  Matcher matcher_;
  Mirror<KeyList> lists_;
  GrowingBuffer<Key> keys_;
  Stream stream_;
};

}  // namespace

std::unique_ptr<JoinCounter> make_join_counter(int device, const detail::RowSets& row_sets,
                                               detail::JoinLimits limits) {
  return std::make_unique<DeviceJoinCounter>(device, row_sets, limits);
}

}  // namespace nqueens::cuda
