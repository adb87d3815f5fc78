// Launches the kernels that make and score individuals.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "cuda/genetic/views.cuh"
#include "cuda/runtime/stream.hpp"
#include "nqueens/detail/genetic/populations.hpp"

namespace nqueens::cuda {

/// Long work is cut into launches short enough for a display watchdog, with a look at
/// `should_stop` between them. Work that takes one launch is not waited for.
class Nursery {
 public:
  virtual ~Nursery() = default;

  void make_founders(Stream& stream, const PopulationsView& demes, std::size_t count,
                     const detail::ShouldStop& should_stop);
  void make_children(Stream& stream, const PopulationsView& demes, Index generation,
                     std::size_t count, const detail::ShouldStop& should_stop);
  void score(Stream& stream, const Individuals& boards, std::size_t count,
             const detail::ShouldStop& should_stop);

 protected:
  Nursery(const detail::Layout& layout, bool score_by_pairs)
      : layout_(layout), score_by_pairs_(score_by_pairs) {}

  [[nodiscard]] const detail::Layout& layout() const { return layout_; }
  [[nodiscard]] std::size_t boards_per_launch(std::size_t effort_each) const;

  template <class Launch>
  static void in_slices(Stream& stream, std::size_t count, std::size_t per_launch,
                        const detail::ShouldStop& should_stop, Launch launch) {
    for (std::size_t begin = 0; begin < count && !should_stop(); begin += per_launch) {
      launch(Slice{begin, std::min(count, begin + per_launch)});
      if (count > per_launch) stream.wait();
    }
  }

 private:
  virtual void breed(Stream& stream, const PopulationsView& demes, Index generation,
                     std::size_t count, const detail::ShouldStop& should_stop) = 0;
  virtual void tally(Stream& stream, const Individuals& boards, std::size_t count,
                     const detail::ShouldStop& should_stop) = 0;

  detail::Layout layout_;
  bool score_by_pairs_;
  std::size_t multiprocessors_ = device_attribute(cudaDevAttrMultiProcessorCount);
};

/// For the current device, and at most `boards` at a time.
[[nodiscard]] std::unique_ptr<Nursery> make_nursery(const detail::Layout& layout,
                                                    std::size_t boards, bool score_by_pairs);

/// The device memory that it takes.
[[nodiscard]] std::size_t nursery_bytes(const detail::Layout& layout, std::size_t boards);

// The same two, for boards whose working space does not fit in shared memory.
[[nodiscard]] std::unique_ptr<Nursery> make_spread_nursery(const detail::Layout& layout,
                                                           std::size_t boards, bool score_by_pairs);
[[nodiscard]] std::size_t spread_nursery_bytes(const detail::Layout& layout, std::size_t boards);

}  // namespace nqueens::cuda
