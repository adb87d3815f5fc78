#include "cuda/join/generator.cuh"

#include <algorithm>

#include "cuda/join/generate_kernels.cuh"
#include "cuda/runtime/nvtx_range.hpp"

namespace nqueens::cuda {
namespace {

constexpr std::size_t kMaxJoins = 1024;
// The capacity for the entries of all the part lists.
constexpr std::size_t kMinEntries = 256;
constexpr std::size_t kInitialEntries = 4096;
constexpr std::size_t kMaxEntries = std::size_t{1} << 31;

/// The memory for a join's bookkeeping. An eighth of the budget goes on that, and the rest on
/// entries.
std::size_t bytes_per_join(const detail::RowSets& row_sets) {
  return 2 * (sizeof(Half) + sizeof(HalfSize) +
              (row_sets.all().size() * ((2 * sizeof(PartList)) + sizeof(unsigned))));
}

Grid warp_for_each(std::size_t sets, std::size_t rows) {
  return {blocks_for(sets, kGenerateBlockThreads / kWarpLanes), kGenerateBlockThreads, 0,
          static_cast<unsigned>(rows)};
}

}  // namespace

KeyGenerator::KeyGenerator(const detail::RowSets& row_sets, std::size_t bytes)
    : row_sets_(&row_sets),
      max_joins_(std::clamp<std::size_t>(bytes / 8 / bytes_per_join(row_sets), 1, kMaxJoins)),
      max_entries_(
          std::clamp((bytes - (bytes / 8)) / sizeof(DiagonalMask), kMinEntries, kMaxEntries)),
      sets_(row_sets.all().size()),
      set_starts_(detail::kMaxHalfRows + 1),
      halves_(2 * max_joins_),
      totals_(4 * max_joins_) {
  std::vector<unsigned> starts;
  for (int size = 0; size <= detail::kMaxHalfRows; ++size) {
    starts.push_back(static_cast<unsigned>(row_sets.start_of_size(size)));
  }
  Stream stream;
  sets_.upload(stream, row_sets.all());
  set_starts_.upload(stream, starts);
  entries_.reserve(std::min(kInitialEntries, max_entries_));
}

std::optional<std::vector<HalfSize>> KeyGenerator::measure(Stream& stream,
                                                           std::span<const detail::Join> joins) {
  const NvtxRange nvtx_range("join: grow parts");
  std::vector<Half> halves;
  for (const detail::Join& join : joins) {
    halves.insert(halves.end(), join.halves.begin(), join.halves.end());
  }
  halves_.upload(stream, halves);
  max_sets_ = std::ranges::max(halves, {}, &Half::sets).sets();
  lists_.reserve(2 * halves.size() * row_sets_->all().size());
  offsets_.reserve(halves.size() * row_sets_->all().size());

  for (std::uint64_t wanted = 0; (wanted = grow_parts(stream, halves)) > entries_.size();) {
    if (entries_.size() == max_entries_) return std::nullopt;
    entries_.reserve(std::min<std::size_t>(2 * wanted, max_entries_));
  }
  stream.zero(totals_.data(), 2 * halves.size());
  stream.launch(count_fillings_kernel, warp_for_each(max_sets_, halves.size()), parts(), products(),
                totals_.data());
  const std::vector<std::uint64_t> totals = totals_.download(stream, 2 * halves.size());
  std::vector<HalfSize> sizes;
  for (std::size_t i = 0; i < totals.size(); i += 2) sizes.push_back({totals[i], totals[i + 1]});
  return sizes;
}

std::uint64_t KeyGenerator::grow_parts(Stream& stream, std::span<const Half> halves) {
  int max_queens = 0;
  for (const Half& half : halves) {
    max_queens = std::max({max_queens, half.part_size(0), half.part_size(1)});
  }
  stream.zero(entries_.data(), 1);
  stream.zero(entries_wanted_.data(), 1);
  for (int queens = 1; queens <= max_queens; ++queens) {
    const std::size_t sets = row_sets_->of_size(queens).size();
    stream.launch(grow_parts_kernel, warp_for_each(sets, 2 * halves.size()), parts(), queens,
                  sets_.data() + row_sets_->start_of_size(queens), static_cast<int>(sets));
  }
  return 1 + entries_wanted_.download(stream, 1).front();
}

void KeyGenerator::write_keys(Stream& stream, const KeysView& keys, std::size_t lists) {
  const NvtxRange nvtx_range("join: write keys");
  stream.launch(write_keys_kernel, warp_for_each(max_sets_, lists), parts(), products(), keys);
}

PartsView KeyGenerator::parts() const {
  return {halves_.data(), lists_.data(), entries_.data(), entries_.size(), entries_wanted_.data()};
}

ProductsView KeyGenerator::products() const {
  return {sets_.data(), set_starts_.data(), offsets_.data()};
}

}  // namespace nqueens::cuda
