// A CPU thread as a team. Words are quicker to store than bytes, but on a large board only bytes
// stay in cache. So there it keeps its flags and its tallies in bytes.
#pragma once

#include <cstdint>
#include <numeric>

#include "host_device/genetic/diagonals.hpp"
#include "host_device/genetic/team.hpp"

namespace nqueens::genetic {

template <class Flag>
struct CpuTeam : SerialTeam<Index> {
  friend Flag* flags_of(const CpuTeam& team) { return reinterpret_cast<Flag*>(team.cells); }

  template <class Gene, class Use>
  friend void with_tally(const CpuTeam& team, const Layout& layout, const Gene* genes, Use use) {
    constexpr Index kLargestBoardForWords = 2048;
    constexpr Conflicts kOfAFullByte = 256 * 255 / 2;
    const Index size = layout.genes;
    if (!layout.constraints.is_empty()) {
      with_tally<SerialTeam<Index>>(team, layout, genes, use);
      return;
    }
    if (sizeof(Gene) > 1 && size > kLargestBoardForWords) {
      const SerialTeam<std::uint8_t> bytes{reinterpret_cast<std::uint8_t*>(team.cells)};
      const Diagonals diagonals(bytes, size);
      // A byte that overflowed has lost queens.
      if (const Conflicts conflicts = diagonals.tally(bytes, genes);
          conflicts < kOfAFullByte ||
          std::accumulate(bytes.cells, bytes.cells + (std::size_t{kCellsPerGene} * size),
                          Index{0}) == 2 * size) {
        use(diagonals, conflicts);
        return;
      }
    }
    const Diagonals diagonals(team, size);
    use(diagonals, diagonals.tally(team, genes));
  }
};

}  // namespace nqueens::genetic
