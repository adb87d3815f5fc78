// Launches the first stage of the join.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cuda/join/views.cuh"
#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/stream.hpp"
#include "cuda/runtime/transfer.hpp"
#include "nqueens/detail/join/row_sets.hpp"

namespace nqueens::cuda {

struct PartList;
struct PartsView;
struct MeetingsView;

struct HalfSize {
  std::uint64_t plain = 0;
  std::uint64_t tied = 0;

  [[nodiscard]] std::uint64_t total() const { return plain + tied; }
};

class Generator {
 public:
  /// Keeps within `bytes`, or to the least that one join needs.
  Generator(const detail::RowSets& row_sets, std::size_t bytes);

  [[nodiscard]] std::size_t most_joins() const { return most_joins_; }

  /// Makes the parts of the joins' halves, and counts their fillings. Nothing if the parts do not
  /// fit.
  [[nodiscard]] std::optional<std::vector<HalfSize>> measure(Stream& stream,
                                                             std::span<const detail::Join> joins);

  /// Fills the first copy of so many lists, of halves that were last measured.
  void write_keys(Stream& stream, const KeysView& keys, std::size_t lists);

 private:
  /// Returns the marks wanted: at least, if that is more than there is room for.
  std::uint64_t grow_parts(Stream& stream, std::span<const detail::Half> halves);

  [[nodiscard]] PartsView parts() const;
  [[nodiscard]] MeetingsView meetings() const;

  const detail::RowSets* row_sets_;
  std::size_t most_joins_;
  std::size_t most_marks_;
  int most_sets_ = 0;  ///< Of a half last measured.
  Mirror<detail::RowSet> sets_;
  Mirror<unsigned> set_starts_;
  Mirror<detail::Half> halves_;
  Mirror<std::uint64_t> totals_;
  Mirror<std::uint64_t> marks_wanted_{1};
  GrowingBuffer<PartList> lists_;
  GrowingBuffer<unsigned> offsets_;
  GrowingBuffer<detail::Marks> marks_;
};

}  // namespace nqueens::cuda
