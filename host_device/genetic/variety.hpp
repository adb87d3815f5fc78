// Three measures of how varied an island's boards are. Each is a whole number that adds up over
// islands, so threads and GPUs all agree exactly.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "host_device/genetic/rules.hpp"

namespace nqueens::genetic {

struct Variety {
  std::uint64_t differences = 0;  ///< The genes that differ from those of the island's best board.
  std::uint64_t boards = 0;       ///< The different boards.
  /// Over each position and each value that the sample has c times there, the sum of c log2 c.
  std::uint64_t repeats = 0;

  friend Variety operator+(const Variety& a, const Variety& b) {
    return {a.differences + b.differences, a.boards + b.boards, a.repeats + b.repeats};
  }
  friend bool operator==(const Variety&, const Variety&) = default;
};

/// The boards of an island from which the genes' entropy is taken: all, or 1,024 evenly spaced.
struct EntropySample {
  static constexpr Index kMaxSize = 1024;
  static constexpr double kScale = 0x1p20;  ///< Of `Variety::repeats`.

  Index population;

  [[nodiscard]] constexpr Index size() const { return std::min(population, Index{kMaxSize}); }
  constexpr std::size_t operator[](std::size_t i) const { return i * population / size(); }

  /// The term of `Variety::repeats` for a value that occurs this often.
  static std::uint64_t term(Index times) {
    return static_cast<std::uint64_t>(std::llround(kScale * times * std::log2(times)));
  }

  [[nodiscard]] std::vector<std::uint64_t> terms() const {
    std::vector<std::uint64_t> all(size() + 1);
    for (Index times = 2; times <= size(); ++times) all[times] = term(times);
    return all;
  }

  /// The mean entropy of `positions` positions, in bits.
  [[nodiscard]] double entropy(std::uint64_t repeats, std::uint64_t positions) const {
    const std::uint64_t most = positions * term(size());
    return static_cast<double>(most - repeats) / (kScale * size() * static_cast<double>(positions));
  }
};

/// The finaliser of SplitMix64. It is a bijection, and takes only 0 to 0.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// Never 0. `word_at(i)` gives eight bytes of the genome, with its padding.
template <class WordAt>
constexpr std::uint64_t board_hash(Index island, std::size_t words, WordAt word_at) {
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  std::uint64_t hash = scramble(island);
  for (std::size_t i = 0; i < words; ++i) hash += scramble(word_at(i) + ((i + 1) * kGoldenRatio));
  return std::max<std::uint64_t>(hash, 1);
}

/// Of the candidates that are one board, that with the highest precedence is not a clone.
inline constexpr Index kParentsPrecedence = ~Index{0};
constexpr Index precedence_of(Index child) { return kParentsPrecedence - 1 - child; }

/// Finds a key's slot in a hash table, which must have room. `claim(slot)` puts the key there if
/// the slot is 0, and returns what it held before.
template <class Claim>
constexpr std::size_t slot_of(std::uint64_t key, std::size_t slot_mask, Claim claim) {
  for (std::size_t slot = key & slot_mask;; slot = (slot + 1) & slot_mask) {
    if (const std::uint64_t held = claim(slot); held == 0 || held == key) return slot;
  }
}

}  // namespace nqueens::genetic
