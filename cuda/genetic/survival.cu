#include "cuda/genetic/survival.cuh"

#include <algorithm>
#include <bit>
#include <cmath>

#include "cuda/genetic/survival_kernels.cuh"

namespace nqueens::cuda {
namespace {

int key_bits(Index genes) {
  return static_cast<int>(std::bit_width(genetic::SurvivalKeys::bound(genes) - 1));
}

}  // namespace

Survival::Survival(const genetic::Layout& layout, std::size_t islands)
    : layout_(layout),
      digit_bits_(genetic::digit_bits_for(
          key_bits(layout.genes), static_cast<double>(layout.population) + layout.offspring)),
      histograms_(2 * islands << digit_bits_),
      cutoffs_(islands),
      chunk_counts_(islands * (blocks_for(layout.offspring, kChunkCandidates) +
                               blocks_for(layout.population, kChunkCandidates))),
      admitted_(islands * std::min(layout.population, layout.offspring)),
      evicted_(admitted_.size()),
      moves_(islands) {}

double Survival::island_bytes(Index genes, double population, double offspring) {
  const double bins = std::exp2(genetic::digit_bits_for(key_bits(genes), population + offspring));
  const double chunks = 2 + ((population + offspring) / kChunkCandidates);
  return (sizeof(Index) * ((2 * bins) + (2 * std::min(population, offspring)) + 1)) +
         sizeof(genetic::Cutoffs) + (sizeof(PackedCounts) * chunks);
}

void Survival::run(Stream& stream, BulkOperations& bulk, const PopulationsView& batch, Index count,
                   Index generation) {
  const SurvivalView view{batch,           layout_.population,   layout_.offspring,
                          generation,      digit_bits_,          histograms_.data(),
                          cutoffs_.data(), chunk_counts_.data(), admitted_.data(),
                          evicted_.data(), moves_.data()};
  // About eight candidates for each thread, in whole warps. The cells are bins, or a chunk's flags.
  const Index chunk = std::min(kChunkCandidates, std::max(layout_.population, layout_.offspring));
  const Grid chunks{
      count * view.group_chunks(),
      std::min(kSurvivalBlockThreads, blocks_for(chunk, std::size_t{8} * kWarpLanes) * kWarpLanes),
      sizeof(BlockTeam::WarpValues) + std::max<std::size_t>(chunk, sizeof(Index) * view.bins())};

  stream.zero(cutoffs_.data(), count);
  const int highest = (key_bits(layout_.genes) - 1) / digit_bits_ * digit_bits_;
  for (int shift = highest; shift >= 0; shift -= digit_bits_) {
    stream.zero(histograms_.data(), std::size_t{2} * count * view.bins());
    stream.launch(key_histogram_kernel, chunks, view, shift);
    stream.launch(cutoff_digit_kernel, {blocks_for(count, kWarpLanes), kWarpLanes}, view, count,
                  shift == highest);
  }
  stream.launch(count_survivors_kernel, chunks, view);
  bulk.prefix_sum(stream, chunk_counts_.data(), chunks.blocks);
  stream.launch(list_movers_kernel, chunks, view);
  bulk.replace_parents(stream, batch, count, {admitted_.data(), evicted_.data(), moves_.data()});
}

}  // namespace nqueens::cuda
