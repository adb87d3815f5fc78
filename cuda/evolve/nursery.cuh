// Launches the kernels that make and score individuals.
#pragma once

#include <cstddef>
#include <memory>

#include "cuda/evolve/views.cuh"
#include "cuda/runtime/stream.hpp"
#include "nqueens/detail/genetic/demes.hpp"

namespace nqueens::cuda {

/// Long work is cut into launches short enough for a display watchdog, with a look at
/// `should_stop` between them. Work that takes one launch is not waited for. One board is never
/// cut, so a local search of millions of trials makes a launch of seconds.
class Nursery {
 public:
  virtual ~Nursery() = default;

  virtual void make_founders(Stream& stream, const DemesView& demes, std::size_t count,
                             const detail::ShouldStop& should_stop) = 0;
  virtual void make_children(Stream& stream, const DemesView& demes, Index generation,
                             std::size_t count, const detail::ShouldStop& should_stop) = 0;
};

/// For the current device, and at most `boards` at a time.
[[nodiscard]] std::unique_ptr<Nursery> make_nursery(const detail::Layout& layout,
                                                    std::size_t boards, bool score_by_pairs);

/// The device memory that it takes.
[[nodiscard]] std::size_t nursery_bytes(const detail::Layout& layout, std::size_t boards);

}  // namespace nqueens::cuda
