// A team made of one GPU thread. host_device/genetic/team.hpp describes the interface.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>

#include "cuda/genetic/views.cuh"
#include "cuda/runtime/probes.cuh"
#include "host_device/genetic/team.hpp"

namespace nqueens::cuda {

inline constexpr unsigned kTeamsPerBlock = 64;

/// A thread's cells in shared memory. Operators index them by gene, which differs from lane to
/// lane, so the threads' words are interleaved. Each lane then has a bank to itself, whatever it
/// indexes:
///
///   | thread 0, cells 0-3 | thread 1, cells 0-3 | ... | thread 0, cells 4-7 | ...
struct InterleavedCells {
  std::uint8_t* first_word;
  Index offset = 0;

  __device__ std::uint8_t& operator[](Index index) const {
    const Index cell = offset + index;
    return first_word[cell + (cell / 4 * (4 * (kTeamsPerBlock - 1)))];
  }

  __device__ InterleavedCells operator+(Index cells) const { return {first_word, offset + cells}; }
  __device__ InterleavedCells operator-(Index cells) const { return {first_word, offset - cells}; }
};

/// Its cells and genomes are padded to 16 bytes, so it fills and copies four words at a time.
struct ThreadTeam : genetic::SerialTeam<std::uint8_t, LoopProbe, InterleavedCells> {
  template <class Visit>
  __device__ void for_each_word(Index bytes, Visit visit) const {
    for_each(0, (bytes + 15) / 16, [=](Index i) {
#pragma unroll
      for (Index word = 0; word < 4; ++word) visit((4 * i) + word);
    });
  }

  friend __device__ void fill(const ThreadTeam& team, InterleavedCells values, Index count,
                              Index value) {
    team.for_each_word(count, [=](Index i) {
      reinterpret_cast<unsigned*>(values.first_word)[std::size_t{i} * kTeamsPerBlock] =
          value * 0x01010101U;
    });
  }

  friend __device__ void copy(const ThreadTeam& team, const std::uint8_t* from, Index count,
                              std::uint8_t* to) {
    team.for_each_word(count, [=](Index i) {
      reinterpret_cast<unsigned*>(to)[i] = reinterpret_cast<const unsigned*>(from)[i];
    });
  }
};

}  // namespace nqueens::cuda
