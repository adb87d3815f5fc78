// Lists the fillings of many halves at once, in two steps. First each part grows a column at a
// time, and its list for a set of rows is made from the lists for that set less one row:
//
//   list{0,2} = (list{2} with the new queen on row 0) + (list{0} with the new queen on row 2)
//
// Then each list of part 0 is combined with part 1's list for the remaining rows. One warp makes
// each list, in two passes: it counts the entries, reserves room for them, and then writes them.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <functional>

#include "cuda/join/views.cuh"
#include "cuda/runtime/warp.cuh"
#include "nqueens/detail/host_device.hpp"
#include "nqueens/detail/join/half.hpp"

namespace nqueens::cuda {

using detail::DiagonalMask;
using detail::Half;
using detail::RowSet;

inline constexpr unsigned kGenerateBlockThreads = 128;

/// A range of `PartsView::entries`: the placements of one part on one set of rows.
struct PartList {
  unsigned first;
  unsigned size;
};

struct PartsView {
  const Half* halves;
  PartList* lists;        ///< By half, part and row set.
  DiagonalMask* entries;  ///< Entry 0 is blank, and is the whole list for the empty set of rows.
  std::size_t capacity;
  std::uint64_t* wanted;  ///< Entries reserved after entry 0. It may exceed the capacity.

  [[nodiscard]] __device__ PartList& list(unsigned half, int part, unsigned rows) const {
    return lists[(std::size_t{(2 * half) + part} << halves[half].rows) + rows];
  }

  [[nodiscard]] __device__ PartList read(unsigned half, int part, unsigned rows) const {
    return rows == 0 ? PartList{0, 1} : list(half, part, rows);
  }
};

/// Calls `visit(fits, union)` once for each pair of an entry of `many` and an entry of `few`. The
/// lanes share out `many`. All lanes make the same number of calls, so `visit` may use warp
/// operations; `fits` is false in a lane with no entry.
template <class Visit>
__device__ void for_each_union(const DiagonalMask* many, unsigned many_size,
                               const DiagonalMask* few, unsigned few_size, Visit visit) {
  NQUEENS_ROLLED_ON_DEVICE
  for (unsigned first = 0; first < many_size; first += kWarpLanes) {
    const bool in_list = first + lane_index() < many_size;
    const DiagonalMask own = in_list ? many[first + lane_index()] : DiagonalMask{};
    for (unsigned i = 0; i < few_size; ++i) {
      const DiagonalMask other = few[i];
      visit(in_list && !own.clashes(other), own | other);
    }
  }
}

template <class ForEachUnion>
__device__ unsigned count_fitting(ForEachUnion for_each) {
  unsigned own = 0;
  for_each([&](bool fits, const DiagonalMask& /*united*/) { own += fits ? 1 : 0; });
  return warp_reduce(own, std::plus<>());
}

/// Calls `write(index, union)` for each pair that fits, with consecutive indices from `first`.
template <class ForEachUnion, class Write>
__device__ void write_fitting(ForEachUnion for_each, unsigned first, Write write) {
  for_each([&](bool fits, const DiagonalMask& united) {
    const unsigned fitting = lanes_where(fits);
    if (fits) write(first + rank_among(fitting), united);
    first += __popc(fitting);
  });
}

/// Adds queen number `queens`, counting from 1, to each part. The grid has one warp for each of the
/// `count` row sets of that size, and one grid row for each part of each half.
static __global__ void __launch_bounds__(kGenerateBlockThreads)
    grow_parts_kernel(PartsView parts, int queens, const RowSet* sets, int count) {
  const unsigned half_index = blockIdx.y / 2;
  const auto part = static_cast<int>(blockIdx.y % 2);
  const Half& half = parts.halves[half_index];
  const auto index = static_cast<int>(warp_in_grid());
  // After the last column only the leading sets are needed. Part 1 needs the complements of the
  // sets of part 0, and those lead too, because complements have equal ranks.
  const int needed = queens == half.part_size(part) ? half.sets() : count;
  if (queens > half.part_size(part) || index >= needed) return;

  const unsigned set = sets[index];
  const Half::Column column = half.columns[half.part_begin(part) + queens - 1];
  const auto for_each = [&](auto visit) {
    for (unsigned rows = set & column.open; rows != 0; rows &= rows - 1) {
      const int row = lowest_bit_index(rows);
      const PartList before = parts.read(half_index, part, set ^ 1U << row);
      const DiagonalMask square = half.square(row, column);
      for_each_union(parts.entries + before.first, before.size, &square, 1, visit);
    }
  };
  const unsigned size = count_fitting(for_each);
  const std::uint64_t first = 1 + warp_reserve(*parts.wanted, size);
  const bool has_room = first + size <= parts.capacity;
  const PartList list = has_room ? PartList{static_cast<unsigned>(first), size} : PartList{};
  if (lane_index() == 0) parts.list(half_index, part, set) = list;
  if (!has_room) return;
  write_fitting(for_each, list.first,
                [&](unsigned at, const DiagonalMask& united) { parts.entries[at] = united; });
}

/// The pairs that one warp tests: part 0's list for one set of rows, times part 1's list for the
/// other rows. The pairs that fit are fillings.
class PartProduct {
 public:
  /// `sets` are all the row sets, and `starts` says where those of each size begin.
  __device__ PartProduct(const PartsView& parts, unsigned half_index, const RowSet* sets,
                         const unsigned* starts)
      : entries_(parts.entries) {
    const Half& half = parts.halves[half_index];
    const RowSet set = sets[starts[half.first_part_size] + warp_in_grid()];
    const PartList first = parts.read(half_index, 0, set);
    const PartList second = parts.read(half_index, 1, half.other_rows(set));
    many_ = first.size < second.size ? second : first;
    few_ = first.size < second.size ? first : second;
  }

  template <class Visit>
  __device__ void operator()(Visit visit) const {
    for_each_union(entries_ + many_.first, many_.size, entries_ + few_.first, few_.size, visit);
  }

 private:
  const DiagonalMask* entries_;
  PartList many_{};
  PartList few_{};
};

struct ProductsView {
  const RowSet* sets;
  const unsigned* starts;
  unsigned* offsets;  ///< By half and set: where the keys start, among the plain or tied keys.

  [[nodiscard]] __device__ unsigned& offset(unsigned half_index, const Half& half) const {
    return offsets[(std::size_t{half_index} << half.rows) + warp_in_grid()];
  }
};

/// Counts the plain fillings of half h in `totals[2h]` and its tied ones in `totals[2h + 1]`, and
/// gives each product its offset. One grid row per half.
static __global__ void __launch_bounds__(kGenerateBlockThreads)
    count_fillings_kernel(PartsView parts, ProductsView products, std::uint64_t* totals) {
  const Half& half = parts.halves[blockIdx.y];
  const auto index = static_cast<int>(warp_in_grid());
  if (index >= half.sets()) return;
  const unsigned size =
      count_fitting(PartProduct(parts, blockIdx.y, products.sets, products.starts));
  const std::uint64_t first =
      warp_reserve(totals[(2 * blockIdx.y) + (index < half.plain_sets ? 0 : 1)], size);
  if (lane_index() == 0) products.offset(blockIdx.y, half) = static_cast<unsigned>(first);
}

/// Writes the fillings' keys at the offsets from `count_fillings_kernel`. One grid row per list.
static __global__ void __launch_bounds__(kGenerateBlockThreads)
    write_keys_kernel(PartsView parts, ProductsView products, KeysView keys) {
  const KeyList& list = keys.lists[blockIdx.y];
  const Half& half = parts.halves[list.half];
  const auto index = static_cast<int>(warp_in_grid());
  if (index >= half.sets()) return;
  const unsigned tile = index < half.plain_sets ? list.first_tile : list.first_tied_tile;
  write_fitting(PartProduct(parts, list.half, products.sets, products.starts),
                keys.start_of(tile, 0) + products.offset(list.half, half),
                [&](unsigned at, const DiagonalMask& united) { keys.keys[at] = united.key; });
}

}  // namespace nqueens::cuda
