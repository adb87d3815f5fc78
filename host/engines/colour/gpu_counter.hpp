// Counts units on one GPU, from one thread.
#pragma once

#include <memory>
#include <stop_token>

#include "cuda/colour/triple_counter.hpp"
#include "host/engines/colour/units.hpp"
#include "host/schedule/record.hpp"

namespace nqueens::colour {

class GpuCounter {
 public:
  /// Tables have at most 2^`index_bits` entries, and fewer if the card needs it.
  explicit GpuCounter(int device, int index_bits = detail::kMaxQuarterSide);

  /// Both overloads return the weighted solutions, or a meaningless number after a stop.
  [[nodiscard]] Uint128 count(const Units& units, UnitRange range,
                              const std::stop_token& stop = {});

  [[nodiscard]] Uint128 count(const detail::ColourBoard& board, const detail::TripleBatch& batch,
                              const std::stop_token& stop = {});

 private:
  std::unique_ptr<cuda::TripleCounter> counter_;
  int index_bits_;
  detail::TripleBatch batch_;
};

}  // namespace nqueens::colour
