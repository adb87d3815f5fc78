#include "host/engines/colour/gpu_counter.hpp"

#include <algorithm>

#include "cuda/runtime/nvtx_range.hpp"
#include "host/engines/colour/batch.hpp"

namespace nqueens::colour {
namespace {

/// A batch takes no more tiles once its prefixes fill 8 MB. Its last tile may add as much again.
constexpr std::size_t kFullBatchPrefixes = std::size_t{1} << 20;

}  // namespace

GpuCounter::GpuCounter(int device, int index_bits)
    : counter_(cuda::make_triple_counter(device)),
      index_bits_(std::min(index_bits, counter_->index_bits())) {}

Uint128 GpuCounter::count(const Units& units, UnitRange range, const std::stop_token& stop) {
  const std::size_t full_triples = counter_->triples_per_launch(units.board().size);
  Uint128 solutions = 0;
  for (std::uint64_t next = range.first; next < end_of(range) && !stop.stop_requested();) {
    batch_.clear();
    {
      const cuda::NvtxRange nvtx_range("colour: prefixes");
      while (next < end_of(range) && batch_.triples.size() < full_triples &&
             batch_.sums.size() < kFullBatchPrefixes && !stop.stop_requested()) {
        add_tile(units, units[next++], batch_);
      }
    }
    solutions += count(units.board(), batch_, stop);
  }
  return solutions;
}

Uint128 GpuCounter::count(const detail::ColourBoard& board, const detail::TripleBatch& batch,
                          const std::stop_token& stop) {
  return counter_->count(passes_of(board, index_bits_), batch, stop);
}

}  // namespace nqueens::colour
