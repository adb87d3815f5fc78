// Counts batches of triples on one stream of one GPU. This header needs no CUDA types.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stop_token>

#include "nqueens/detail/colour/triples.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens::cuda {

/// Not thread-safe. Every method throws `MachineError` if CUDA fails.
class TripleCounter {
 public:
  virtual ~TripleCounter() = default;

  /// The card's shared memory has room for a table of up to 2^`index_bits()` entries.
  [[nodiscard]] virtual int index_bits() const = 0;

  /// The number of triples that take about a tenth of a second, on a card that is full of warps.
  [[nodiscard]] virtual std::size_t triples_per_launch(int board_size) const = 0;

  /// The weighted solutions of the batch's triples, summed over the `passes_of` one board. Once
  /// `stop` is requested this returns within one launch, and the result is meaningless.
  [[nodiscard]] virtual Uint128 count(std::span<const detail::ColourBoard> passes,
                                      const detail::TripleBatch& batch,
                                      const std::stop_token& stop) = 0;
};

/// Makes `device` the calling thread's current device, as `count` does. The counter's buffers grow
/// on demand.
[[nodiscard]] std::unique_ptr<TripleCounter> make_triple_counter(int device);

}  // namespace nqueens::cuda
