#include "host/engines/join/cpu_join.hpp"

#include <algorithm>
#include <bit>
#include <optional>

#include "host/engines/join/simd_generate.hpp"
#include "host/engines/join/simd_match.hpp"
#include "host/engines/join/slices.hpp"

namespace nqueens::join {
namespace {

using detail::Half;

constexpr std::size_t kMinKeys = 64;
constexpr std::size_t kFirstKeys = std::size_t{1} << 16;
/// Longer lists would gain little, and one pass over them would keep a stop waiting.
constexpr std::size_t kMaxKeys = std::size_t{1} << 27;

constexpr std::size_t kSpareLists = 3;
/// Of capacity: two halves and the spare lists at two words, and three lists of parts at three.
constexpr std::size_t kBytesPerKey = sizeof(std::uint32_t) * ((2 * (2 + kSpareLists)) + 9);

}  // namespace

struct CpuJoin::Space {
  Space(const detail::RowSets& row_sets, std::size_t keys)
      : capacity(keys),
        generating{&row_sets, {parts(row_sets), parts(row_sets), parts(row_sets)}},
        halves{Store(keys, 2), Store(keys, 2)},
        spare(kSpareLists * keys, 2) {}

  [[nodiscard]] Parts parts(const detail::RowSets& row_sets) const {
    return {capacity, std::countr_zero(row_sets.all().size())};
  }

  std::optional<Fillings> list(const Half& half, int side, detail::Key key_bits,
                               const std::stop_token& stop) {
    return generate(half, key_bits, halves[side].all(), generating, stop);
  }

  /// Calls `visit` with the fillings of each slice of the half that fits.
  template <class Visit>
  void for_each_slice(const Half& half, int side, detail::Key key_bits, const std::stop_token& stop,
                      const Visit& visit) {
    if (stop.stop_requested()) return;
    if (const std::optional<Fillings> fillings = list(half, side, key_bits, stop)) {
      if (fillings->size() > 0) visit(*fillings);
      return;
    }
    for (const Half& slice : slice_in_two(half)) for_each_slice(slice, side, key_bits, stop, visit);
  }

  std::size_t capacity;
  GenerateSpace generating;
  std::array<Store, 2> halves;
  Store spare;
};

CpuJoin::CpuJoin(const detail::RowSets& row_sets, detail::JoinLimits limits)
    : row_sets_(&row_sets),
      most_keys_(std::clamp(limits.bytes / kBytesPerKey, kMinKeys, kMaxKeys)),
      block_keys_(limits.block_keys) {}

CpuJoin::~CpuJoin() = default;

bool CpuJoin::grow() {
  const std::size_t keys = std::min(4 * space_->capacity, most_keys_);
  if (keys == space_->capacity) return false;
  space_.reset();
  space_ = std::make_unique<Space>(*row_sets_, keys);
  return true;
}

Uint128 CpuJoin::count(const detail::Join& join, const std::stop_token& stop) {
  if (!space_) space_ = std::make_unique<Space>(*row_sets_, std::min(kFirstKeys, most_keys_));
  const auto& [top, bottom] = join.halves;
  const auto match_lists = [&](const Fillings& tops, const Fillings& bottoms) {
    return match(tops, bottoms, join.key_bits, {space_->spare.all(), block_keys_}, stop);
  };
  do {
    const std::optional<Fillings> tops = space_->list(top, 0, join.key_bits, stop);
    const auto bottoms = tops ? space_->list(bottom, 1, join.key_bits, stop) : std::nullopt;
    if (tops && bottoms) return match_lists(*tops, *bottoms);
  } while (!stop.stop_requested() && grow());

  Uint128 pairs = 0;
  space_->for_each_slice(top, 0, join.key_bits, stop, [&](const Fillings& tops) {
    space_->for_each_slice(bottom, 1, join.key_bits, stop,
                           [&](const Fillings& bottoms) { pairs += match_lists(tops, bottoms); });
  });
  return pairs;
}

Uint128 CpuJoin::count(const Units& units, UnitRange batch, const std::stop_token& stop) {
  Uint128 solutions = 0;
  for (std::uint64_t number = batch.first; number < end_of(batch) && !stop.stop_requested();
       ++number) {
    const Unit unit = units[number];
    solutions += count(unit.join, stop) * unit.weight;
  }
  return solutions;
}

}  // namespace nqueens::join
