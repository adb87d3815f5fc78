// Generates both halves and matches them. If a half does not fit the workspace, the workspace
// grows; once it has reached the budget, the half is sliced.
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

// A workspace's capacity, in keys per list.
constexpr std::size_t kMinKeys = 64;
constexpr std::size_t kInitialKeys = std::size_t{1} << 16;
/// Longer lists would gain little, and one pass over them would delay a request to stop.
constexpr std::size_t kMaxKeys = std::size_t{1} << 27;

/// Scratch space for the matcher, in multiples of the capacity.
constexpr std::size_t kSpareLists = 3;
/// Per key of capacity: two words in each of the two halves and the spare lists, and three words in
/// each of the three `PartLists`.
constexpr std::size_t kBytesPerKey = sizeof(std::uint32_t) * ((2 * (2 + kSpareLists)) + 9);

}  // namespace

/// All the buffers of a join, for lists of up to `capacity` keys.
struct CpuJoin::Workspace {
  Workspace(const detail::RowSets& row_sets, std::size_t keys)
      : capacity(keys),
        generate_workspace{
            &row_sets,
            {make_part_lists(row_sets), make_part_lists(row_sets), make_part_lists(row_sets)}},
        halves{ListBuffer(keys, 2), ListBuffer(keys, 2)},
        spare(kSpareLists * keys, 2) {}

  [[nodiscard]] PartLists make_part_lists(const detail::RowSets& row_sets) const {
    return {capacity, std::countr_zero(row_sets.all().size())};
  }

  std::optional<Fillings> generate_half(const Half& half, int side, detail::Key key_bits,
                                        const std::stop_token& stop) {
    return generate(half, key_bits, halves[side].all(), generate_workspace, stop);
  }

  /// Slices the half until each slice fits, and calls `visit` with the fillings of each.
  template <class Visit>
  void for_each_slice(const Half& half, int side, detail::Key key_bits, const std::stop_token& stop,
                      const Visit& visit) {
    if (stop.stop_requested()) return;
    if (const std::optional<Fillings> fillings = generate_half(half, side, key_bits, stop)) {
      if (fillings->size() > 0) visit(*fillings);
      return;
    }
    for (const Half& slice : slice_in_two(half)) for_each_slice(slice, side, key_bits, stop, visit);
  }

  std::size_t capacity;
  GenerateWorkspace generate_workspace;
  std::array<ListBuffer, 2> halves;
  ListBuffer spare;
};

CpuJoin::CpuJoin(const detail::RowSets& row_sets, detail::JoinLimits limits)
    : row_sets_(&row_sets),
      max_keys_(std::clamp(limits.bytes / kBytesPerKey, kMinKeys, kMaxKeys)),
      block_keys_(limits.block_keys) {}

CpuJoin::~CpuJoin() = default;

bool CpuJoin::grow() {
  const std::size_t keys = std::min(4 * workspace_->capacity, max_keys_);
  if (keys == workspace_->capacity) return false;
  workspace_.reset();
  workspace_ = std::make_unique<Workspace>(*row_sets_, keys);
  return true;
}

Uint128 CpuJoin::count(const detail::Join& join, const std::stop_token& stop) {
  if (!workspace_)
    workspace_ = std::make_unique<Workspace>(*row_sets_, std::min(kInitialKeys, max_keys_));
  const auto& [top, bottom] = join.halves;
  const auto match_lists = [&](const Fillings& tops, const Fillings& bottoms) {
    return match(tops, bottoms, join.key_bits, {workspace_->spare.all(), block_keys_}, stop);
  };
  do {
    const std::optional<Fillings> tops = workspace_->generate_half(top, 0, join.key_bits, stop);
    const auto bottoms =
        tops ? workspace_->generate_half(bottom, 1, join.key_bits, stop) : std::nullopt;
    if (tops && bottoms) return match_lists(*tops, *bottoms);
  } while (!stop.stop_requested() && grow());

  // The halves do not fit the budget, so match every top slice with every bottom slice.
  Uint128 pairs = 0;
  workspace_->for_each_slice(top, 0, join.key_bits, stop, [&](const Fillings& tops) {
    workspace_->for_each_slice(bottom, 1, join.key_bits, stop, [&](const Fillings& bottoms) {
      pairs += match_lists(tops, bottoms);
    });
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
