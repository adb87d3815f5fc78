// Lists the fillings of halves. A part grows a column at a time: its list for a set of rows comes
// from the lists for that set less one row. Then each list of the first part meets the second
// part's list on the other rows. A warp makes each list: it counts, reserves the room, and writes.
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

using detail::Half;
using detail::Marks;
using detail::RowSet;

inline constexpr unsigned kGenerateBlockThreads = 128;

struct PartList {
  unsigned first;
  unsigned size;
};

struct PartsView {
  const Half* halves;
  PartList* lists;  ///< By half, part and row set.
  Marks* marks;     ///< The first is blank: it is the list for no rows.
  std::size_t capacity;
  std::uint64_t* wanted;  ///< The marks reserved after that one. It may pass the capacity.

  [[nodiscard]] __device__ PartList& list(unsigned half, int part, unsigned rows) const {
    return lists[(std::size_t{(2 * half) + part} << halves[half].rows) + rows];
  }

  [[nodiscard]] __device__ PartList read(unsigned half, int part, unsigned rows) const {
    return rows == 0 ? PartList{0, 1} : list(half, part, rows);
  }
};

/// Every lane calls `visit(fits, union)` equally often, and so takes each pair of one of `many` and
/// one of `few` once.
template <class Visit>
__device__ void for_each_union(const Marks* many, unsigned many_size, const Marks* few,
                               unsigned few_size, Visit visit) {
  NQUEENS_ROLLED_ON_DEVICE
  for (unsigned first = 0; first < many_size; first += kWarpLanes) {
    const bool in_list = first + lane_index() < many_size;
    const Marks own = in_list ? many[first + lane_index()] : Marks{};
    for (unsigned i = 0; i < few_size; ++i) {
      const Marks other = few[i];
      visit(in_list && !own.clashes(other), own | other);
    }
  }
}

template <class ForEachUnion>
__device__ unsigned count_fitting(ForEachUnion for_each) {
  unsigned own = 0;
  for_each([&](bool fits, const Marks& /*united*/) { own += fits ? 1 : 0; });
  return warp_reduce(own, std::plus<>());
}

/// Calls `write(index, union)` for those that fit, with indices from `first` on.
template <class ForEachUnion, class Write>
__device__ void write_fitting(ForEachUnion for_each, unsigned first, Write write) {
  for_each([&](bool fits, const Marks& united) {
    const unsigned fitting = lanes_where(fits);
    if (fits) write(first + rank_among(fitting), united);
    first += __popc(fitting);
  });
}

/// Gives each part its queen number `queens`. The grid has a warp for each of the `count` row sets
/// of that size, and a row for each part.
static __global__ void __launch_bounds__(kGenerateBlockThreads)
    grow_parts_kernel(PartsView parts, int queens, const RowSet* sets, int count) {
  const unsigned half_index = blockIdx.y / 2;
  const auto part = static_cast<int>(blockIdx.y % 2);
  const Half& half = parts.halves[half_index];
  const auto index = static_cast<int>(warp_in_grid());
  // Complements rank alike, so the second part needs as many leading sets as the first.
  const int needed = queens == half.part_size(part) ? half.sets() : count;
  if (queens > half.part_size(part) || index >= needed) return;

  const unsigned set = sets[index];
  const Half::Column column = half.columns[half.part_begin(part) + queens - 1];
  const auto for_each = [&](auto visit) {
    for (unsigned rows = set & column.open; rows != 0; rows &= rows - 1) {
      const int row = lowest_bit_index(rows);
      const PartList before = parts.read(half_index, part, set ^ 1U << row);
      const Marks square = half.square(row, column);
      for_each_union(parts.marks + before.first, before.size, &square, 1, visit);
    }
  };
  const unsigned size = count_fitting(for_each);
  const std::uint64_t first = 1 + warp_reserve(*parts.wanted, size);
  const bool has_room = first + size <= parts.capacity;
  const PartList list = has_room ? PartList{static_cast<unsigned>(first), size} : PartList{};
  if (lane_index() == 0) parts.list(half_index, part, set) = list;
  if (!has_room) return;
  write_fitting(for_each, list.first,
                [&](unsigned at, const Marks& united) { parts.marks[at] = united; });
}

/// The fillings that one warp makes: those whose first part is on one set of rows.
class Meeting {
 public:
  /// `sets` are all the row sets, and `starts` says where those of each size begin.
  __device__ Meeting(const PartsView& parts, unsigned half_index, const RowSet* sets,
                     const unsigned* starts)
      : marks_(parts.marks) {
    const Half& half = parts.halves[half_index];
    const RowSet set = sets[starts[half.first_part] + warp_in_grid()];
    const PartList first = parts.read(half_index, 0, set);
    const PartList second = parts.read(half_index, 1, half.other_rows(set));
    many_ = first.size < second.size ? second : first;
    few_ = first.size < second.size ? first : second;
  }

  template <class Visit>
  __device__ void operator()(Visit visit) const {
    for_each_union(marks_ + many_.first, many_.size, marks_ + few_.first, few_.size, visit);
  }

 private:
  const Marks* marks_;
  PartList many_{};
  PartList few_{};
};

struct MeetingsView {
  const RowSet* sets;
  const unsigned* starts;
  unsigned* offsets;  ///< By half and set: where the meeting's keys go among the plain or tied.

  [[nodiscard]] __device__ unsigned& offset(unsigned half_index, const Half& half) const {
    return offsets[(std::size_t{half_index} << half.rows) + warp_in_grid()];
  }
};

/// Adds up each half's plain fillings, and its tied ones. The grid has a row for each half.
static __global__ void __launch_bounds__(kGenerateBlockThreads)
    count_fillings_kernel(PartsView parts, MeetingsView meetings, std::uint64_t* totals) {
  const Half& half = parts.halves[blockIdx.y];
  const auto index = static_cast<int>(warp_in_grid());
  if (index >= half.sets()) return;
  const unsigned size = count_fitting(Meeting(parts, blockIdx.y, meetings.sets, meetings.starts));
  const std::uint64_t first =
      warp_reserve(totals[(2 * blockIdx.y) + (index < half.plain_sets ? 0 : 1)], size);
  if (lane_index() == 0) meetings.offset(blockIdx.y, half) = static_cast<unsigned>(first);
}

/// The grid has a row for each list.
static __global__ void __launch_bounds__(kGenerateBlockThreads)
    write_keys_kernel(PartsView parts, MeetingsView meetings, KeysView keys) {
  const KeyList& list = keys.lists[blockIdx.y];
  const Half& half = parts.halves[list.half];
  const auto index = static_cast<int>(warp_in_grid());
  if (index >= half.sets()) return;
  const unsigned tile = index < half.plain_sets ? list.first_tile : list.first_tied_tile;
  write_fitting(Meeting(parts, list.half, meetings.sets, meetings.starts),
                keys.start_of(tile, 0) + meetings.offset(list.half, half),
                [&](unsigned at, const Marks& united) { keys.keys[at] = united.key; });
}

}  // namespace nqueens::cuda
