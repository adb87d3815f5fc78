// The CPU join's lists. Each 32 bits of an entry lie in an array of their own, so that a vector
// takes as many entries as it can, and a word that no longer matters is not touched.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "nqueens/detail/join/half.hpp"

namespace nqueens::join {

inline constexpr int kWordBits = 32;

/// A key's low word, its high word, and the inner marks.
enum Word : std::uint8_t { kLow, kHigh, kInner };

/// Entries that may be read or written past the end of any list: the widest vector.
inline constexpr std::size_t kSlack = 16;

/// Some entries of a `Store`.
struct List {
  std::uint32_t* low = nullptr;
  std::size_t stride = 0;
  std::size_t size = 0;

  [[nodiscard]] std::uint32_t* word(int which) const { return low + (which * stride); }
  [[nodiscard]] List first(std::size_t count) const { return {low, stride, count}; }
  [[nodiscard]] List after(std::size_t count) const { return {low + count, stride, size - count}; }
};

class Store {
 public:
  Store(std::size_t capacity, int words)
      : capacity_(capacity),
        // NOLINTNEXTLINE(modernize-avoid-c-arrays): pages that are never used are never touched.
        words_(std::make_unique_for_overwrite<std::uint32_t[]>(words * (capacity + kSlack))) {}

  [[nodiscard]] List all() const { return {words_.get(), capacity_ + kSlack, capacity_}; }

 private:
  std::size_t capacity_;
  std::unique_ptr<std::uint32_t[]> words_;  // NOLINT(modernize-avoid-c-arrays)
};

/// The keys of a half's fillings.
struct Fillings {
  List plain;
  List tied;

  [[nodiscard]] std::size_t size() const { return plain.size + tied.size; }
};

/// For each set of rows, every way to put a queen on each in some of a half's columns.
struct Parts {
  struct Place {
    std::uint32_t first;
    std::uint32_t size;
  };

  Parts(std::size_t capacity, int rows) : store(capacity, 3), places(std::size_t{1} << rows) {}

  [[nodiscard]] List on(detail::RowSet rows) const {
    return store.all().after(places[rows].first).first(places[rows].size);
  }

  Store store;
  std::vector<Place> places;
};

}  // namespace nqueens::join
