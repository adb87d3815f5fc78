// The code that all offspring generators share, and the generator for small and medium boards.
#include "cuda/genetic/offspring_generator.cuh"

#include <algorithm>

#include "cuda/genetic/kernels.cuh"
#include "cuda/runtime/nvtx_range.hpp"

namespace nqueens::cuda {
namespace {

using genetic::Layout;

// Limits on the work of one launch. Each takes a fraction of a second on a slow GPU.
constexpr std::size_t kGenesPerLaunch = std::size_t{1} << 28;
constexpr std::size_t kPairsPerLaunch = std::size_t{1} << 35;

constexpr unsigned kMaxBlocks = 1U << 20;
constexpr std::size_t kMaxSharedBytes = std::size_t{48} * 1024;

std::size_t shared_bytes_with_cells(const Layout& layout) {
  return sizeof(BlockTeam::WarpValues) + (sizeof(Index) * genetic::kCellsPerGene * layout.genes);
}

bool needs_spreading(const Layout& layout) {
  return shared_bytes_with_cells(layout) > kMaxSharedBytes ||
         layout.gene_bytes() > sizeof(std::uint16_t);
}

unsigned blocks_for_slice(Slice slice, std::size_t per_block) {
  return std::min(kMaxBlocks, blocks_for(slice.end - slice.begin, per_block));
}

template <class Worker>
Grid grid_for(const Layout& layout, Slice slice, unsigned genomes) {
  if constexpr (Worker::Team::kSerial) {
    return {blocks_for_slice(slice, Worker::kMaxThreads), Worker::kMaxThreads,
            Worker::shared_bytes(layout, genomes)};
  } else {
    // About eight genes per thread, in whole warps.
    return {blocks_for_slice(slice, 1), (layout.genes + 255) / 256 * kWarpLanes,
            shared_bytes_with_cells(layout)};
  }
}

/// For boards whose scratch space fits in shared memory.
template <class Worker>
class WorkerOffspringGenerator final : public OffspringGenerator {
 public:
  WorkerOffspringGenerator(const Layout& layout, std::span<const genetic::Rules> rules,
                           bool score_by_pairs)
      : OffspringGenerator(layout, score_by_pairs) {
    if constexpr (Worker::Team::kSerial) {
      if (layout.local_search == 0 && layout.constraints.is_empty() &&
          std::ranges::all_of(rules, has_default_operators))
        kernel_ = breed_kernel<Worker, OperatorSet::defaults>;
    }
  }

  void make_children(Stream& stream, const PopulationsView& batch, Index generation,
                     std::size_t count, const std::stop_token& stop) override {
    const std::size_t effort = layout().genes + layout().tournament +
                               (4 * genetic::likely_trials(layout().local_search, layout().genes));
    in_slices(stream, count, boards_per_launch(effort), stop, [&](Slice slice) {
      stream.launch(kernel_, grid_for<Worker>(layout(), slice, kGenomesToBreed), layout(), batch,
                    generation, slice, !scores_by_pairs());
    });
    if (scores_by_pairs()) score(stream, batch.children, count, stop);
  }

 private:
  void tally(Stream& stream, const Individuals& boards, std::size_t count,
             const std::stop_token& stop) override {
    in_slices(stream, count, boards_per_launch(layout().genes), stop, [&](Slice slice) {
      stream.launch(tally_kernel<Worker>, grid_for<Worker>(layout(), slice, kGenomesToScore),
                    layout(), boards, slice);
    });
  }

  void (*kernel_)(Layout, PopulationsView, Index, Slice,
                  bool) = breed_kernel<Worker, OperatorSet::all>;
};

}  // namespace

void launch_pairs(Stream& stream, const Layout& layout, const Individuals& boards,
                  std::size_t count, genetic::Columns columns, const std::stop_token& stop) {
  using genetic::Columns;
  const auto kernel = with_gene_type(layout, [&]<class Gene>(Gene) {
    return columns == Columns::distinct ? &pairs_kernel<Gene, Columns::distinct>
                                        : &pairs_kernel<Gene, Columns::may_repeat>;
  });
  stream.zero(boards.conflicts, count);
  const std::size_t queens_per_launch =
      std::min(kGenesPerLaunch, 2 * kPairsPerLaunch / layout.genes);
  in_slices(stream, count * layout.genes, queens_per_launch, stop, [&](Slice slice) {
    stream.launch(kernel, {blocks_for_slice(slice, kPairsBlockThreads), kPairsBlockThreads},
                  layout.genes, boards, slice);
  });
}

void OffspringGenerator::make_initial_boards(Stream& stream, const PopulationsView& batch,
                                             Index generation, std::size_t count,
                                             const std::stop_token& stop) {
  in_slices(stream, count, boards_per_launch(layout_.genes), stop, [&](Slice slice) {
    if (layout_.genes <= ThreadPerBoard::kMaxGenes) {
      stream.launch(shuffle_kernel<ThreadPerBoard>,
                    grid_for<ThreadPerBoard>(layout_, slice, kGenomesToScore), layout_, batch,
                    generation, slice);
      return;
    }
    // A shuffle is one thread's work and needs no cells, so small blocks let more run at once.
    with_gene_type(layout_, [&](auto gene) {
      stream.launch(shuffle_kernel<BlockPerBoard<decltype(gene)>>,
                    {blocks_for_slice(slice, 1), kWarpLanes, sizeof(BlockTeam::WarpValues)},
                    layout_, batch, generation, slice);
    });
  });
}

void OffspringGenerator::score(Stream& stream, const Individuals& boards, std::size_t count,
                               const std::stop_token& stop) {
  const NvtxRange nvtx_range("evolve: fitness");
  if (score_by_pairs_) {
    launch_pairs(stream, layout_, boards, count, genetic::Columns::distinct, stop);
  } else {
    tally(stream, boards, count, stop);
  }
}

// At least one board per multiprocessor: a smaller launch would leave some idle and end no sooner.
std::size_t OffspringGenerator::boards_per_launch(std::size_t effort_each) const {
  return std::max(kGenesPerLaunch / effort_each, multiprocessors_);
}

std::size_t offspring_generator_bytes(const Layout& layout, std::size_t boards) {
  return needs_spreading(layout) ? spread_generator_bytes(layout, boards) : 0;
}

std::unique_ptr<OffspringGenerator> make_offspring_generator(const Layout& layout,
                                                             std::span<const genetic::Rules> rules,
                                                             bool score_by_pairs) {
  if (needs_spreading(layout)) return make_spread_generator(layout, rules, score_by_pairs);
  if (layout.genes <= ThreadPerBoard::kMaxGenes) {
    return std::make_unique<WorkerOffspringGenerator<ThreadPerBoard>>(layout, rules,
                                                                      score_by_pairs);
  }
  if (layout.gene_bytes() == sizeof(std::uint8_t)) {
    return std::make_unique<WorkerOffspringGenerator<BlockPerBoard<std::uint8_t>>>(layout, rules,
                                                                                   score_by_pairs);
  }
  return std::make_unique<WorkerOffspringGenerator<BlockPerBoard<std::uint16_t>>>(layout, rules,
                                                                                  score_by_pairs);
}

}  // namespace nqueens::cuda
