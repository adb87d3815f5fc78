// An array of bits on huge pages.
#pragma once

#include <cstdint>

#include "host/support/huge_pages.hpp"

namespace nqueens {

/// Holds up to billions of bits, for random access. All bits start at 0.
class BitArray {
 public:
  explicit BitArray(std::uint64_t size) : words_(zeroed_array<std::uint64_t>((size / 64) + 1)) {}

  [[nodiscard]] bool operator[](std::uint64_t at) const { return (words_[at / 64] & bit(at)) != 0; }
  void set(std::uint64_t at) { words_[at / 64] |= bit(at); }
  void clear(std::uint64_t at) { words_[at / 64] &= ~bit(at); }
  void prefetch(std::uint64_t at) const { __builtin_prefetch(&words_[at / 64]); }

 private:
  static std::uint64_t bit(std::uint64_t at) { return std::uint64_t{1} << (at % 64); }

  ZeroedArray<std::uint64_t> words_;
};

}  // namespace nqueens
