// The nursery for boards too large for shared memory. Each is spread over as many blocks as it has
// work for, so that a few fill the card as well as many do.
#include <algorithm>

#include "cuda/genetic/offspring.cuh"
#include "cuda/genetic/spread_kernels.cuh"
#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/transfer.hpp"

namespace nqueens::cuda {
namespace {

using detail::Layout;
using detail::ShouldStop;

constexpr unsigned kGenesPerBlock = 2 * kSpreadBlockThreads;
/// Enough to hide the cost of a launch.
constexpr std::size_t kGenesInHand = std::size_t{1} << 22;
/// A local search takes one block: this is two to a multiprocessor of the largest cards.
constexpr std::size_t kSearchesInHand = 320;

// A search's launches start short, so that a stop is heeded soon, and grow to about 0.1 s.
constexpr unsigned kFirstSearchRows = 16 * kRowsPerVisit;
constexpr unsigned kMaxSearchRows = 32'768 * kRowsPerVisit;

unsigned blocks_per_board(const Layout& layout) { return blocks_for(layout.genes, kGenesPerBlock); }

std::size_t boards_in_hand(const Layout& layout, std::size_t boards) {
  const std::size_t least = layout.local_search > 0 ? kSearchesInHand : 1;
  return std::min(boards, std::max(least, kGenesInHand / layout.genes));
}

template <class Gene>
class SpreadNursery final : public Nursery {
 public:
  SpreadNursery(const Layout& layout, std::size_t boards, bool score_by_pairs)
      : Nursery(layout, score_by_pairs),
        in_hand_(boards_in_hand(layout, boards)),
        cells_(in_hand_ * detail::kCellsPerGene * layout.genes),
        block_marks_(in_hand_ * blocks_per_board(layout)),
        births_(in_hand_),
        searches_(in_hand_) {}

 private:
  void breed(Stream& stream, const PopulationsView& demes, Index generation, std::size_t count,
             const ShouldStop& should_stop) override {
    in_slices(stream, count, in_hand_, should_stop, [&](Slice slice) {
      // Kernels load these structs whole, and initcheck objects to padding that was never written.
      stream.zero(births_.data(), in_hand_);
      stream.zero(searches_.data(), in_hand_);
      stream.launch(plan_births_kernel<Gene>, {blocks_for(in_hand_, kWarpLanes), kWarpLanes},
                    layout(), demes, generation, slice, births_.data(), searches_.data());
      for (int step = 0; step < kBreedingSteps; ++step) {
        stream.launch(spread_breed_kernel<Gene>, spread_grid(slice), layout(), demes, generation,
                      workbench(slice), births_.data(), step);
      }
      if (layout().local_search > 0) search(stream, demes.children, slice, should_stop);
    });
  }

  void tally(Stream& stream, const Individuals& boards, std::size_t count,
             const ShouldStop& should_stop) override {
    in_slices(stream, count, in_hand_, should_stop,
              [&](Slice slice) { tally_slice(stream, boards, slice); });
  }

  void tally_slice(Stream& stream, const Individuals& boards, Slice slice) {
    stream.zero(boards.conflicts + slice.begin, slice.end - slice.begin);
    for (int step = 0; step < kTallySteps; ++step) {
      stream.launch(spread_tally_kernel<Gene>, spread_grid(slice), layout().genes, boards,
                    workbench(slice), step);
    }
  }

  void search(Stream& stream, const Individuals& boards, Slice slice,
              const ShouldStop& should_stop) {
    tally_slice(stream, boards, slice);
    for (unsigned rows = kFirstSearchRows; !should_stop();
         rows = std::min(4 * rows, kMaxSearchRows)) {
      stream.zero(unfinished_.data(), 1);
      stream.launch(search_kernel<Gene>, grid(slice, 1, kSearchBlockThreads), layout().genes,
                    boards, workbench(slice), searches_.data(), rows, unfinished_.data());
      if (unfinished_.download(stream, 1).front() == 0) return;
    }
  }

  static Grid grid(Slice slice, unsigned blocks_each, unsigned threads) {
    return {blocks_each, threads, sizeof(BlockTeam::Exchange),
            static_cast<unsigned>(slice.end - slice.begin)};
  }

  [[nodiscard]] Grid spread_grid(Slice slice) const {
    return grid(slice, blocks_per_board(layout()), kSpreadBlockThreads);
  }

  [[nodiscard]] Workbench workbench(Slice slice) const {
    return {slice.begin, cells_.data(), block_marks_.data()};
  }

  std::size_t in_hand_;
  DeviceBuffer<Index> cells_;
  DeviceBuffer<Index> block_marks_;
  DeviceBuffer<Birth<Gene>> births_;
  DeviceBuffer<PausedSearch> searches_;
  Mirror<unsigned> unfinished_{1};
};

}  // namespace

std::size_t spread_nursery_bytes(const Layout& layout, std::size_t boards) {
  const std::size_t words =
      (std::size_t{detail::kCellsPerGene} * layout.genes) + blocks_per_board(layout);
  return boards_in_hand(layout, boards) *
         ((words * sizeof(Index)) + sizeof(Birth<Index>) + sizeof(PausedSearch));
}

std::unique_ptr<Nursery> make_spread_nursery(const Layout& layout, std::size_t boards,
                                             bool score_by_pairs) {
  if (layout.gene_bytes() == sizeof(std::uint16_t)) {
    return std::make_unique<SpreadNursery<std::uint16_t>>(layout, boards, score_by_pairs);
  }
  return std::make_unique<SpreadNursery<std::uint32_t>>(layout, boards, score_by_pairs);
}

}  // namespace nqueens::cuda
