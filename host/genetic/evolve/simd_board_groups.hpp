// Crossover and fitness for a group of small boards, with one board in each lane of a vector. The
// work grows as N^2, but it has no branch and no scattered access, and 64 boards share each step.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "host_device/genetic/rules.hpp"

namespace nqueens::genetic {

inline constexpr Index kMaxGroupBoards = 64;
inline constexpr Index kMaxGroupGenes = 112;

/// Consecutive genomes, each with its padding. Nothing beyond them is read or written.
struct BoardGroup {
  std::uint8_t* genomes;
  Index boards;
  Index genes;
  std::size_t stride;
};

/// A byte for each child. Siblings have the same, so one store sets both.
using ByMating = std::array<std::uint16_t, kMaxGroupBoards / 2>;

constexpr std::uint16_t for_both_siblings(Index byte) {
  return static_cast<std::uint16_t>((byte & 0xFF) * 0x0101);
}

struct GroupMatings {
  /// Each child's first parent. Its second is its sibling's first. Unused lanes need a board too.
  std::array<const std::uint8_t*, kMaxGroupBoards> parents;
  ByMating crosses;
  ByMating begin;
  ByMating end;
  /// For `Crossover::uniform`: bit i % 8 of `gaps[i / 8]` makes position i a gap.
  std::array<ByMating, kMaxGroupGenes / 8> gaps;
  /// For `Crossover::multi`: whether there is a cut after each position. Only the lower byte is
  /// set.
  std::array<ByMating, kMaxGroupGenes> cuts;

  void set_gaps(Index mating, const std::array<std::uint32_t, 4>& bits) {
    for (Index byte = 0; byte < gaps.size(); ++byte)
      gaps[byte][mating] = for_both_siblings(bits[byte / 4] >> (byte % 4 * 8));
  }
};

/// The flags for `draw_cuts`.
struct CutsOfMating {
  GroupMatings* matings;
  Index mating;

  std::uint16_t& operator[](Index position) const { return matings->cuts[position][mating]; }
};

/// Whether this CPU has vectors for `cross_group` and `score_group`.
[[nodiscard]] bool can_group_boards();

/// Gives the same children as the operator in crossover.hpp.
void cross_group(Crossover crossover, const GroupMatings& matings, const BoardGroup& children);

/// Compares all the pairs of queens of each board.
void score_group(const BoardGroup& group, Conflicts* conflicts,
                 Columns columns = Columns::distinct);

}  // namespace nqueens::genetic
