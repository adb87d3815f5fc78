// The CPU join's lists, stored as a structure of arrays with one array for each 32-bit word of an
// entry. A vector then holds as many entries as possible, and a word that no longer matters is
// never loaded.
//
//             |<---------- stride ----------->|
//   kLow      [ e0 e1 e2 ...        | padding ]   key bits 0 to 31
//   kHigh     [ e0 e1 e2 ...        | padding ]   key bits 32 to 63
//   kInner    [ e0 e1 e2 ...        | padding ]   inner diagonals, in `PartLists` only
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "nqueens/detail/join/half.hpp"

namespace nqueens::join {

inline constexpr int kWordBits = 32;

/// The arrays of a list.
enum Word : std::uint8_t { kLow, kHigh, kInner };

/// The entries that may be read or written past the end of any list: one of the widest vectors.
inline constexpr std::size_t kPadding = 16;

/// A view of consecutive entries of a `ListBuffer`.
struct ListView {
  std::uint32_t* low = nullptr;
  std::size_t stride = 0;
  std::size_t size = 0;

  [[nodiscard]] std::uint32_t* word(int which) const { return low + (which * stride); }
  [[nodiscard]] ListView first(std::size_t count) const { return {low, stride, count}; }
  [[nodiscard]] ListView after(std::size_t count) const {
    return {low + count, stride, size - count};
  }
};

/// Owns uninitialised storage for `capacity` entries of `words` words each.
class ListBuffer {
 public:
  ListBuffer(std::size_t capacity, int words)
      : capacity_(capacity),
        // NOLINTNEXTLINE(modernize-avoid-c-arrays): pages that are never used are never touched.
        words_(std::make_unique_for_overwrite<std::uint32_t[]>(words * (capacity + kPadding))) {}

  [[nodiscard]] ListView all() const { return {words_.get(), capacity_ + kPadding, capacity_}; }

 private:
  std::size_t capacity_;
  std::unique_ptr<std::uint32_t[]> words_;  // NOLINT(modernize-avoid-c-arrays)
};

/// The keys of a half's fillings.
struct Fillings {
  ListView plain;
  ListView tied;

  [[nodiscard]] std::size_t size() const { return plain.size + tied.size; }
};

/// One part's placements, as a list for each set of rows: every way to put the part's queens on
/// exactly those rows with no clash.
struct PartLists {
  struct Extent {
    std::uint32_t first;
    std::uint32_t size;
  };

  PartLists(std::size_t capacity, int rows)
      : buffer(capacity, 3), extents(std::size_t{1} << rows) {}

  [[nodiscard]] ListView on(detail::RowSet rows) const {
    return buffer.all().after(extents[rows].first).first(extents[rows].size);
  }

  ListBuffer buffer;
  std::vector<Extent> extents;  ///< Indexed by row set: where its list is in `buffer`.
};

}  // namespace nqueens::join
