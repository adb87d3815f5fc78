// Launches the first stage of the join, which lists the keys of the halves' fillings.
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
struct ProductsView;

/// The numbers of a half's fillings.
struct HalfSize {
  std::uint64_t plain = 0;
  std::uint64_t tied = 0;

  [[nodiscard]] std::uint64_t total() const { return plain + tied; }
};

class KeyGenerator {
 public:
  /// Uses at most `bytes`, or the minimum that one join needs if that is more.
  KeyGenerator(const detail::RowSets& row_sets, std::size_t bytes);

  /// The maximum number of joins in one call of `measure`.
  [[nodiscard]] std::size_t max_joins() const { return max_joins_; }

  /// Builds the part lists of the joins' halves, and counts each half's fillings. Returns nothing
  /// if the part lists do not fit.
  [[nodiscard]] std::optional<std::vector<HalfSize>> measure(Stream& stream,
                                                             std::span<const detail::Join> joins);

  /// Writes copy 0 of the first `lists` lists of `keys`, whose halves must be from the latest call
  /// of `measure`.
  void write_keys(Stream& stream, const KeysView& keys, std::size_t lists);

 private:
  /// Returns the number of entries needed. If that exceeds the capacity, it is only a lower bound.
  std::uint64_t grow_parts(Stream& stream, std::span<const detail::Half> halves);

  [[nodiscard]] PartsView parts() const;
  [[nodiscard]] ProductsView products() const;

  const detail::RowSets* row_sets_;
  std::size_t max_joins_;
  std::size_t max_entries_;
  int max_sets_ = 0;  ///< The largest `Half::sets()` in the latest `measure`.
  Mirror<detail::RowSet> sets_;
  Mirror<unsigned> set_starts_;
  Mirror<detail::Half> halves_;
  Mirror<std::uint64_t> totals_;
  Mirror<std::uint64_t> entries_wanted_{1};
  GrowingBuffer<PartList> lists_;
  GrowingBuffer<unsigned> offsets_;
  GrowingBuffer<detail::DiagonalMask> entries_;
};

}  // namespace nqueens::cuda
