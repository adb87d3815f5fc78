// The offspring generator for boards too large for shared memory. Each board is spread over many
// blocks, so that even a few boards fill the GPU.
#include <algorithm>
#include <vector>

#include "cuda/genetic/offspring_generator.cuh"
#include "cuda/genetic/spread_kernels.cuh"
#include "cuda/runtime/buffer.hpp"
#include "cuda/runtime/transfer.hpp"

namespace nqueens::cuda {
namespace {

using genetic::Layout;

constexpr unsigned kGenesPerBlock = 2 * kSpreadBlockThreads;
/// Enough genes in one slice to hide the cost of a launch.
constexpr std::size_t kGenesPerSlice = std::size_t{1} << 22;
/// A local search takes one block, so this gives two to each multiprocessor of the largest GPUs.
constexpr std::size_t kSearchesPerSlice = 320;

// A search's launches start short, so that a stop takes effect quickly, and grow to about 0.1 s.
constexpr unsigned kFirstSearchRows = 16 * kRowsPerVisit;
constexpr unsigned kMaxSearchRows = 32'768 * kRowsPerVisit;

unsigned blocks_per_board(const Layout& layout) { return blocks_for(layout.genes, kGenesPerBlock); }

std::size_t boards_per_slice(const Layout& layout, std::size_t boards) {
  const std::size_t min_boards = layout.local_search > 0 ? kSearchesPerSlice : 1;
  return std::min(boards, std::max(min_boards, kGenesPerSlice / layout.genes));
}

/// The launches that crossover and mutation take on the island that needs most.
template <class Gene>
int count_breeding_steps(const Layout& layout, std::span<const genetic::Rules> islands) {
  std::vector<Index> cells(std::size_t{genetic::kCellsPerGene} * layout.genes);
  std::vector<Gene> genes(layout.genes);
  int most = 0;
  for (genetic::Rules rules : islands) {
    rules.mutation_chance = std::uint64_t{1} << 32;
    int steps = 0;
    genetic::Breeder<HostPhilox>(layout, rules, 0)
        .cross_and_mutate(StepCounter{cells.data(), &steps}, 0, {.parents = {}, .crosses = true},
                          genetic::CrossoverGenomes<Gene>{genes.data(), genes.data(), genes.data(),
                                                          layout.genes});
    most = std::max(most, steps);
  }
  return most;
}

template <class Gene>
class SpreadOffspringGenerator final : public OffspringGenerator {
 public:
  SpreadOffspringGenerator(const Layout& layout, std::span<const genetic::Rules> rules,
                           bool score_by_pairs)
      : OffspringGenerator(layout, score_by_pairs),
        breeding_steps_(count_breeding_steps<Gene>(layout, rules)),
        boards_per_slice_(
            boards_per_slice(layout, rules.size() * std::max(layout.population, layout.offspring))),
        cells_(boards_per_slice_ * genetic::kCellsPerGene * layout.genes),
        block_marks_(boards_per_slice_ * blocks_per_board(layout)),
        plans_(boards_per_slice_),
        searches_(boards_per_slice_) {}

  void make_children(Stream& stream, const PopulationsView& batch, Index generation,
                     std::size_t count, const std::stop_token& stop) override {
    in_slices(stream, count, boards_per_slice_, stop, [&](Slice slice) {
      // Kernels load these structs whole, and compute-sanitizer's initcheck reports unwritten
      // padding.
      stream.zero(plans_.data(), boards_per_slice_);
      stream.zero(searches_.data(), boards_per_slice_);
      stream.launch(plan_children_kernel<Gene>,
                    {blocks_for(boards_per_slice_, kWarpLanes), kWarpLanes}, layout(), batch,
                    generation, slice, plans_.data(), searches_.data());
      for (int step = 0; step < breeding_steps_; ++step) {
        stream.launch(spread_breed_kernel<Gene>, spread_grid(slice), layout(), batch, generation,
                      workspace(slice), plans_.data(), step);
      }
      if (layout().local_search > 0) search(stream, batch, slice, stop);
    });
    score(stream, batch.children, count, stop);
  }

 private:
  void tally(Stream& stream, const Individuals& boards, std::size_t count,
             const std::stop_token& stop) override {
    in_slices(stream, count, boards_per_slice_, stop,
              [&](Slice slice) { tally_slice(stream, boards, slice); });
  }

  void tally_slice(Stream& stream, const Individuals& boards, Slice slice) {
    stream.zero(boards.conflicts + slice.begin, slice.end - slice.begin);
    for (int step = 0; step < kTallySteps; ++step) {
      stream.launch(spread_tally_kernel<Gene>, spread_grid(slice), layout().genes,
                    layout().constraints, boards, workspace(slice), step);
    }
  }

  void search(Stream& stream, const PopulationsView& batch, Slice slice,
              const std::stop_token& stop) {
    tally_slice(stream, batch.children, slice);
    for (unsigned rows = kFirstSearchRows; !stop.stop_requested();
         rows = std::min(4 * rows, kMaxSearchRows)) {
      stream.zero(unfinished_.data(), 1);
      stream.launch(search_kernel<Gene>, grid(slice, 1, kSearchBlockThreads), layout(), batch,
                    workspace(slice), searches_.data(), rows, unfinished_.data());
      if (unfinished_.download(stream, 1).front() == 0) return;
    }
  }

  static Grid grid(Slice slice, unsigned blocks_each, unsigned threads) {
    return {blocks_each, threads, sizeof(BlockTeam::WarpValues),
            static_cast<unsigned>(slice.end - slice.begin)};
  }

  [[nodiscard]] Grid spread_grid(Slice slice) const {
    return grid(slice, blocks_per_board(layout()), kSpreadBlockThreads);
  }

  [[nodiscard]] SpreadWorkspace workspace(Slice slice) const {
    return {slice.begin, cells_.data(), block_marks_.data()};
  }

  int breeding_steps_;
  std::size_t boards_per_slice_;
  DeviceBuffer<Index> cells_;
  DeviceBuffer<Index> block_marks_;
  DeviceBuffer<ChildPlan<Gene>> plans_;
  DeviceBuffer<PausedSearch> searches_;
  Mirror<unsigned> unfinished_{1};
};

}  // namespace

std::size_t spread_generator_bytes(const Layout& layout, std::size_t boards) {
  const std::size_t words =
      (std::size_t{genetic::kCellsPerGene} * layout.genes) + blocks_per_board(layout);
  return boards_per_slice(layout, boards) *
         ((words * sizeof(Index)) + sizeof(ChildPlan<Index>) + sizeof(PausedSearch));
}

std::unique_ptr<OffspringGenerator> make_spread_generator(const Layout& layout,
                                                          std::span<const genetic::Rules> rules,
                                                          bool score_by_pairs) {
  if (layout.gene_bytes() == sizeof(std::uint16_t)) {
    return std::make_unique<SpreadOffspringGenerator<std::uint16_t>>(layout, rules, score_by_pairs);
  }
  return std::make_unique<SpreadOffspringGenerator<std::uint32_t>>(layout, rules, score_by_pairs);
}

}  // namespace nqueens::cuda
