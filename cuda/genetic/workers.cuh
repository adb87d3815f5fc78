// The two ways in which a kernel assigns boards to threads. Each worker gives the operators:
//
//   team      the threads and scratch cells for one board
//   load      a genome to read, in fast memory if there is room
//   scratch   a buffer in which to build a genome
//   store     which writes that buffer to the genome's place in global memory
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "cuda/genetic/block_team.cuh"
#include "cuda/genetic/thread_team.cuh"
#include "cuda/genetic/views.cuh"
#include "cuda/runtime/warp.cuh"
#include "host_device/genetic/team.hpp"

namespace nqueens::cuda {

/// For small boards: one thread each. Shared memory has the block's cells, and then a region for
/// each thread:
///
///   | slot 0: the genome being built | slots 1 and 2: its parents, if breeding |
class ThreadPerBoard {
 public:
  using Gene = std::uint8_t;
  using Team = ThreadTeam;

  static constexpr Index kMaxGenes = 64;
  static constexpr unsigned kMaxThreads = kTeamsPerBlock;

  /// For a block whose regions have `genomes` slots.
  static constexpr unsigned shared_bytes(const genetic::Layout& layout, unsigned genomes) {
    return block_cell_bytes(layout) + (kMaxThreads * region_bytes(layout, genomes));
  }

  __device__ ThreadPerBoard(const genetic::Layout& layout, unsigned genomes)
      : genome_bytes_(static_cast<unsigned>(layout.genome_bytes())),
        genomes_(&shared_at<Gene>(block_cell_bytes(layout) +
                                  (threadIdx.x * region_bytes(layout, genomes)))),
        team_{{{&shared_at<Gene>(4 * threadIdx.x)}}} {}

  __device__ static std::size_t first() {
    return (std::size_t{blockIdx.x} * blockDim.x) + threadIdx.x;
  }
  __device__ static std::size_t step() { return std::size_t{gridDim.x} * blockDim.x; }

  [[nodiscard]] __device__ const Team& team() const { return team_; }

  [[nodiscard]] __device__ const Gene* load(unsigned slot, const Gene* genome) const {
    unsigned* words = slot_words(slot);
    // The loads all come first, so that they wait for memory together.
    std::array<uint4, kMaxGenes / sizeof(uint4)> vectors{};
#pragma unroll
    for (unsigned i = 0; i < vectors.size(); ++i) {
      if (i * sizeof(uint4) < genome_bytes_) vectors[i] = reinterpret_cast<const uint4*>(genome)[i];
    }
#pragma unroll
    for (unsigned i = 0; i < vectors.size(); ++i) {
      if (i * sizeof(uint4) < genome_bytes_) store_words(words + (std::size_t{4} * i), vectors[i]);
    }
    return reinterpret_cast<Gene*>(words);
  }

  [[nodiscard]] __device__ Gene* scratch(Gene* /*genome*/) const {
    store_words(slot_words(1) - 4, {});  // Zero the last 16 bytes of slot 0, for the padding.
    return genomes_;
  }

  __device__ void store(Gene* genome) const {
    team_.for_each(0, genome_bytes_ / sizeof(uint4), [=, all = slot_words(0)](Index i) {
      const unsigned* words = all + (std::size_t{4} * i);
      reinterpret_cast<uint4*>(genome)[i] = {words[0], words[1], words[2], words[3]};
    });
  }

 private:
  static constexpr unsigned block_cell_bytes(const genetic::Layout& layout) {
    return kMaxThreads * (((genetic::kCellsPerGene * layout.genes) + 15) / 16 * 16);
  }

  /// An odd number of words, so that threads at the same offset use different banks.
  static constexpr unsigned region_bytes(const genetic::Layout& layout, unsigned genomes) {
    return static_cast<unsigned>(genomes * layout.genome_bytes()) + 4;
  }

  [[nodiscard]] __device__ unsigned* slot_words(unsigned slot) const {
    return reinterpret_cast<unsigned*>(genomes_ + (std::size_t{slot} * genome_bytes_));
  }

  __device__ static void store_words(unsigned* words, uint4 vector) {
    words[0] = vector.x;
    words[1] = vector.y;
    words[2] = vector.z;
    words[3] = vector.w;
  }

  unsigned genome_bytes_;
  Gene* genomes_;
  Team team_;
};

/// For medium boards: one block each. The cells are in shared memory, and genomes stay in global
/// memory.
template <class GeneType>
class BlockPerBoard {
 public:
  using Gene = GeneType;
  using Team = BlockTeam;

  static constexpr unsigned kMaxThreads = 384;

  __device__ BlockPerBoard(const genetic::Layout& /*layout*/, unsigned /*genomes*/)
      : team_{&shared_at<Index>(sizeof(Team::WarpValues))} {}

  __device__ static std::size_t first() { return blockIdx.x; }
  __device__ static std::size_t step() { return gridDim.x; }

  [[nodiscard]] __device__ const Team& team() const { return team_; }
  [[nodiscard]] __device__ const Gene* load(unsigned /*slot*/, const Gene* genome) const {
    return genome;
  }
  [[nodiscard]] __device__ Gene* scratch(Gene* genome) const { return genome; }
  __device__ void store(Gene* /*genome*/) const {}

 private:
  Team team_;
};

}  // namespace nqueens::cuda
