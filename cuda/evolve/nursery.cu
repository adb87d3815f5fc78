#include "cuda/evolve/nursery.cuh"

#include <algorithm>
#include <optional>

#include "cuda/evolve/kernels.cuh"
#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/status.hpp"

namespace nqueens::cuda {
namespace {

using detail::Layout;
using detail::ShouldStop;

// What one launch does at most: each is a fraction of a second on a slow card.
constexpr std::size_t kGenesPerLaunch = std::size_t{1} << 28;
constexpr std::size_t kPairsPerLaunch = std::size_t{1} << 35;

/// Two to a multiprocessor of the largest cards. Each has its own cells in device memory.
constexpr std::size_t kMostBlocksWithOwnCells = 320;
constexpr std::size_t kMostBlocks = std::size_t{1} << 20;
constexpr std::size_t kMostSharedBytes = std::size_t{48} * 1024;

std::size_t cells_per_board(const Layout& layout) {
  return std::size_t{detail::kCellsPerGene} * layout.genes;
}

std::size_t shared_bytes_with_cells(const Layout& layout) {
  return sizeof(BlockTeam::Exchange) + (cells_per_board(layout) * sizeof(Index));
}

unsigned blocks_for(Slice slice, std::size_t per_block, std::size_t most = kMostBlocks) {
  return static_cast<unsigned>(
      std::min(most, (slice.end - slice.begin + per_block - 1) / per_block));
}

template <class Launch>
void in_slices(Stream& stream, std::size_t count, std::size_t per_launch,
               const ShouldStop& should_stop, Launch launch) {
  for (std::size_t begin = 0; begin < count && !should_stop(); begin += per_launch) {
    launch(Slice{begin, std::min(count, begin + per_launch)});
    if (count > per_launch) stream.wait();
  }
}

template <class Worker>
class WorkerNursery final : public Nursery {
 public:
  WorkerNursery(const Layout& layout, std::size_t boards, bool score_by_pairs)
      : layout_(layout), score_by_pairs_(score_by_pairs) {
    if (const std::size_t bytes = nursery_bytes(layout, boards); bytes > 0)
      cells_.emplace(bytes / sizeof(Index));
  }

  void make_founders(Stream& stream, const DemesView& demes, std::size_t count,
                     const ShouldStop& should_stop) override {
    in_slices(stream, count, boards_per_launch(layout_.genes), should_stop, [&](Slice slice) {
      // A shuffle is one thread's work and needs no cells, so small blocks let more run at once.
      const Grid founders = Worker::Team::kAlone ? grid(slice, kGenomesToScore)
                                                 : Grid{blocks_for(slice, 1), kWarpLanes,
                                                        sizeof(BlockTeam::Exchange)};
      stream.launch(found_kernel<Worker>, founders, layout_, demes, slice);
    });
    score(stream, demes.population, count, should_stop);
  }

  void make_children(Stream& stream, const DemesView& demes, Index generation, std::size_t count,
                     const ShouldStop& should_stop) override {
    // A local search ends by itself after some dozens of trials for each queen.
    const std::size_t trials =
        std::min<std::size_t>(layout_.local_search, std::size_t{32} * layout_.genes);
    const std::size_t effort = layout_.genes + layout_.tournament + (4 * trials);
    in_slices(stream, count, boards_per_launch(effort), should_stop, [&](Slice slice) {
      stream.launch(breed_kernel<Worker>, grid(slice, kGenomesToBreed), layout_, demes, generation,
                    cells(), slice);
    });
    score(stream, demes.children, count, should_stop);
  }

 private:
  void score(Stream& stream, const Individuals& boards, std::size_t count,
             const ShouldStop& should_stop) {
    if (!score_by_pairs_) {
      in_slices(stream, count, boards_per_launch(layout_.genes), should_stop, [&](Slice slice) {
        stream.launch(tally_kernel<Worker>, grid(slice, kGenomesToScore), layout_, boards, cells(),
                      slice);
      });
      return;
    }
    stream.zero(boards.conflicts, count);
    const std::size_t queens_per_launch =
        std::min(kGenesPerLaunch, 2 * kPairsPerLaunch / layout_.genes);
    in_slices(stream, count * layout_.genes, queens_per_launch, should_stop, [&](Slice slice) {
      stream.launch(pairs_kernel<typename Worker::Gene>,
                    {blocks_for(slice, kPairsBlockThreads), kPairsBlockThreads}, layout_.genes,
                    boards, slice);
    });
  }

  /// Fewer boards than multiprocessors would idle some and end no sooner.
  [[nodiscard]] std::size_t boards_per_launch(std::size_t effort_each) const {
    return std::max(kGenesPerLaunch / effort_each, multiprocessors_);
  }

  [[nodiscard]] Grid grid(Slice slice, unsigned genomes) const {
    if constexpr (Worker::Team::kAlone) {
      return {blocks_for(slice, Worker::kMaxThreads), Worker::kMaxThreads,
              std::size_t{Worker::kMaxThreads} * Worker::thread_bytes(layout_, genomes)};
    } else {
      // About eight genes a thread, in whole warps.
      const unsigned threads =
          std::min(unsigned{Worker::kMaxThreads}, (layout_.genes + 255) / 256 * kWarpLanes);
      return cells_ ? Grid{blocks_for(slice, 1, kMostBlocksWithOwnCells), threads,
                           sizeof(BlockTeam::Exchange)}
                    : Grid{blocks_for(slice, 1), threads, shared_bytes_with_cells(layout_)};
    }
  }

  [[nodiscard]] SpilledCells cells() const { return {cells_ ? cells_->data() : nullptr}; }

  Layout layout_;
  bool score_by_pairs_;
  std::size_t multiprocessors_ = device_attribute(cudaDevAttrMultiProcessorCount);
  std::optional<DeviceBuffer<Index>> cells_;
};

}  // namespace

std::size_t nursery_bytes(const Layout& layout, std::size_t boards) {
  if (shared_bytes_with_cells(layout) <= kMostSharedBytes) return 0;
  return std::min(boards, kMostBlocksWithOwnCells) * cells_per_board(layout) * sizeof(Index);
}

std::unique_ptr<Nursery> make_nursery(const Layout& layout, std::size_t boards,
                                      bool score_by_pairs) {
  if (layout.genes <= ThreadPerBoard::kMaxGenes) {
    return std::make_unique<WorkerNursery<ThreadPerBoard>>(layout, boards, score_by_pairs);
  }
  return with_gene_type(layout, [&](auto gene) -> std::unique_ptr<Nursery> {
    return std::make_unique<WorkerNursery<BlockPerBoard<decltype(gene)>>>(layout, boards,
                                                                          score_by_pairs);
  });
}

}  // namespace nqueens::cuda
