// Crossover and fitness for a group of small boards, with one board in each lane of a vector. The
// work grows as N^2, but it has no branch and no scattered access, and 64 boards share each step.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "nqueens/detail/genetic/rules.hpp"

namespace nqueens::genetic {

inline constexpr detail::Index kMaxGroupBoards = 64;
inline constexpr detail::Index kMaxGroupGenes = 64;

/// Consecutive genomes, each with its padding. Nothing beyond them is read or written.
struct BoardGroup {
  std::uint8_t* genomes;
  detail::Index boards;
  detail::Index genes;
  std::size_t stride;
};

/// For each child, its parents and its segment. An empty segment gives a copy of the first parent.
struct GroupMatings {
  std::array<const std::uint8_t*, kMaxGroupBoards> first;
  std::array<const std::uint8_t*, kMaxGroupBoards> second;
  std::array<std::uint8_t, kMaxGroupBoards> begin;
  std::array<std::uint8_t, kMaxGroupBoards> end;
};

/// Whether this CPU has vectors for the two functions below.
[[nodiscard]] bool can_group_boards();

/// Gives the same children as `detail::partially_map`.
void partially_map_group(const GroupMatings& matings, const BoardGroup& children);

/// Compares all the pairs of queens of each board.
void score_group(const BoardGroup& group, detail::Conflicts* conflicts);

}  // namespace nqueens::genetic
