// Launches the kernels that make and score individuals.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

#include "cuda/genetic/views.cuh"
#include "cuda/runtime/stream.hpp"
#include "host_device/genetic/populations.hpp"

namespace nqueens::cuda {

/// Divides long work into launches short enough for a display watchdog, and polls `stop`
/// between them. Work that fits in one launch is left running asynchronously.
template <class Launch>
void in_slices(Stream& stream, std::size_t count, std::size_t per_launch,
               const std::stop_token& stop, Launch launch) {
  for (std::size_t begin = 0; begin < count && !stop.stop_requested(); begin += per_launch) {
    launch(Slice{begin, std::min(count, begin + per_launch)});
    if (count > per_launch) stream.wait();
  }
}

/// Scores `count` boards with the all-pairs kernel.
void launch_pairs(Stream& stream, const genetic::Layout& layout, const Individuals& boards,
                  std::size_t count, genetic::Columns columns, const std::stop_token& stop);

/// Makes and scores boards. Its launches go through `in_slices`, so they can be stopped.
class OffspringGenerator {
 public:
  virtual ~OffspringGenerator() = default;

  /// It does not score them.
  void make_initial_boards(Stream& stream, const PopulationsView& batch, Index generation,
                           std::size_t count, const std::stop_token& stop);
  virtual void make_children(Stream& stream, const PopulationsView& batch, Index generation,
                             std::size_t count, const std::stop_token& stop) = 0;
  void score(Stream& stream, const Individuals& boards, std::size_t count,
             const std::stop_token& stop);

 protected:
  OffspringGenerator(const genetic::Layout& layout, bool score_by_pairs)
      : layout_(layout), score_by_pairs_(score_by_pairs) {}

  [[nodiscard]] const genetic::Layout& layout() const { return layout_; }
  [[nodiscard]] bool scores_by_pairs() const { return score_by_pairs_; }
  /// `effort_each` is the cost of one board, in genes.
  [[nodiscard]] std::size_t boards_per_launch(std::size_t effort_each) const;

 private:
  virtual void tally(Stream& stream, const Individuals& boards, std::size_t count,
                     const std::stop_token& stop) = 0;

  genetic::Layout layout_;
  bool score_by_pairs_;
  std::size_t multiprocessors_ = device_attribute(cudaDevAttrMultiProcessorCount);
};

/// Picks the generator that suits N, for the current device and a batch with these islands.
[[nodiscard]] std::unique_ptr<OffspringGenerator> make_offspring_generator(
    const genetic::Layout& layout, std::span<const genetic::Rules> rules, bool score_by_pairs);

/// The device memory that `make_offspring_generator` takes, if one call makes at most `boards`.
[[nodiscard]] std::size_t offspring_generator_bytes(const genetic::Layout& layout,
                                                    std::size_t boards);

// The versions of those two functions for boards whose scratch space exceeds shared memory.
[[nodiscard]] std::unique_ptr<OffspringGenerator> make_spread_generator(
    const genetic::Layout& layout, std::span<const genetic::Rules> rules, bool score_by_pairs);
[[nodiscard]] std::size_t spread_generator_bytes(const genetic::Layout& layout, std::size_t boards);

}  // namespace nqueens::cuda
