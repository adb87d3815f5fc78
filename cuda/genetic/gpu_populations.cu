// Owns a batch's device memory. `OffspringGenerator`, `Survival`, `Census` and `BulkOperations` do
// the work on it.
#include "cuda/genetic/gpu_populations.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <optional>

#include "cuda/genetic/census.cuh"
#include "cuda/genetic/offspring_generator.cuh"
#include "cuda/genetic/survival.cuh"
#include "cuda/runtime/nvtx_range.hpp"
#include "cuda/runtime/status.hpp"
#include "cuda/runtime/transfer.hpp"
#include "host_device/genetic/selection.hpp"

namespace nqueens::cuda {
namespace {

using genetic::Layout;
using genetic::Member;
using genetic::PopulationStats;
using genetic::Rules;

/// A margin for the rounding of allocations, and for Thrust's fixed overhead.
constexpr double kSpareBytes = 64 << 20;

class GpuPopulations final : public genetic::Populations {
 public:
  GpuPopulations(int device, const Layout& layout, const std::vector<Rules>& rules,
                 bool score_by_pairs)
      : device_(device),
        layout_(layout),
        island_count_(rules.size()),
        population_(island_count_ * layout.population, layout),
        children_(island_count_ * layout.offspring, layout),
        rules_(island_count_),
        active_(island_count_),
        stats_(island_count_),
        trials_(island_count_),
        score_by_pairs_(score_by_pairs),
        survival_(layout, island_count_),
        census_(layout, island_count_, view().population),
        bulk_(layout) {
    if (genetic::Constraints& board = layout_.constraints; !board.is_empty())
      board.words = upload(stream_, constraints_, {board.words, board.size()});
    // Kernels never write the padding of a large genome.
    stream_.zero(population_.genomes.data(), population_.genomes.size());
    stream_.zero(children_.genomes.data(), children_.genomes.size());
    steer(layout, rules);
    std::vector<Index> all(island_count_);
    std::iota(all.begin(), all.end(), 0);
    keep_active(all);
  }

  ~GpuPopulations() override { static_cast<void>(cudaSetDevice(device_)); }

  void populate(Index generation, const std::stop_token& stop) override {
    const NvtxRange nvtx_range("evolve: populate");
    generator_->make_initial_boards(stream(), view(), generation,
                                    active_count_ * layout_.population, stop);
    // The active islands need not lie together.
    generator_->score(stream_, view().population, island_count_ * layout_.population, stop);
  }

  void breed(Index generation, const std::stop_token& stop) override {
    const NvtxRange nvtx_range("evolve: breed");
    if (needs_fewest_) bulk_.compute_stats(stream(), view(), active_count_, stats_.data());
    if (layout_.local_search > 0) stream().zero(trials_.data(), active_count_);
    generator_->make_children(stream(), view(), generation, active_count_ * layout_.offspring,
                              stop);
  }

  void reject_clones(const std::stop_token& stop) override {
    census_.reject_clones(stream(), view(), stop);
  }

  std::vector<std::uint64_t> trials() override {
    return layout_.local_search > 0 ? trials_.download(stream(), active_count_)
                                    : std::vector<std::uint64_t>(active_count_);
  }

  void rescore(std::uint64_t times, const std::stop_token& stop) override {
    for (; times > 0 && !stop.stop_requested(); --times)
      generator_->score(stream(), view().population, island_count_ * layout_.population, stop);
    stream().wait();
  }

  void survive(Index generation, const std::stop_token& /*stop*/) override {
    const NvtxRange nvtx_range("evolve: survive");
    survival_.run(stream(), bulk_, view(), static_cast<Index>(active_count_), generation);
  }

  std::vector<PopulationStats> statistics() override {
    const NvtxRange nvtx_range("evolve: census");
    bulk_.compute_stats(stream(), view(), active_count_, stats_.data());
    return stats_.download(stream_, active_count_);
  }

  genetic::Variety variety(std::span<const Member> best, const std::stop_token& stop) override {
    const Member* ids = upload(stream(), ids_, best);
    return {bulk_.count_differences(stream_, view().population, ids, best.size()),
            census_.boards(stream_, stop), census_.repeats(stream_, stop)};
  }

  std::vector<Member> solutions() override { return census_.solutions(stream()); }

  std::vector<Index> read(std::span<const Member> ids) override {
    if (ids.empty()) return {};
    const Member* listed = upload(stream(), ids_, ids);
    const std::size_t size = ids.size() * layout_.genome_bytes();
    Mirror<std::byte>& packed = packed_genomes_.at_least(size);
    bulk_.gather(
        stream_, view().population, listed, ids.size(),
        {packed.data(), packed_conflicts_.at_least(ids.size()).data(), layout_.genome_bytes()});
    const std::vector<std::byte> bytes = packed.download(stream_, size);
    std::vector<Index> genes(ids.size() * layout_.genes);
    for (std::size_t i = 0; i < genes.size(); ++i)
      std::memcpy(&genes[i], &bytes[packed_at(i)], layout_.gene_bytes());
    return genes;
  }

  void write(std::span<const Member> ids, std::span<const Index> genes,
             std::span<const Conflicts> conflicts) override {
    std::vector<std::byte> bytes(ids.size() * layout_.genome_bytes());
    for (std::size_t i = 0; i < genes.size(); ++i)
      std::memcpy(&bytes[packed_at(i)], &genes[i], layout_.gene_bytes());
    const Member* listed = upload(stream(), ids_, ids);
    const Individuals packed{upload(stream_, packed_genomes_, bytes),
                             upload(stream_, packed_conflicts_, conflicts), layout_.genome_bytes()};
    bulk_.scatter(stream_, packed, listed, ids.size(), view().population);
  }

  void read_genomes(std::size_t first, std::span<std::byte> genomes) override {
    PinnedBuffer<std::byte>& host = staging(genomes.size());
    stream().copy(host, population_.genomes, genomes.size(), first * layout_.genome_bytes());
    stream_.wait();
    std::ranges::copy(host.span().first(genomes.size()), genomes.begin());
  }

  void write_genomes(std::size_t first, std::span<const std::byte> genomes) override {
    const PinnedBuffer<std::byte>& host = staging(genomes.size());
    std::ranges::copy(genomes, host.data());
    stream().copy(population_.genomes, host, genomes.size(), first * layout_.genome_bytes());
    stream_.wait();
  }

  void steer(const Layout& layout, std::span<const Rules> rules) override {
    const genetic::Constraints on_device = layout_.constraints;
    layout_ = layout;
    layout_.constraints = on_device;
    rules_.upload(stream(), rules);
    needs_fewest_ = genetic::needs_fewest_conflicts(rules);
    generator_.reset();
    generator_ = make_offspring_generator(layout_, rules, score_by_pairs_);
  }

  void keep_active(std::span<const Index> islands) override {
    active_.upload(stream(), islands);
    active_count_ = islands.size();
  }

 private:
  struct Storage {
    Storage(std::size_t count, const Layout& layout)
        : genomes(count * layout.genome_bytes()), conflicts(count) {}

    DeviceBuffer<std::byte> genomes;
    DeviceBuffer<Conflicts> conflicts;
  };

  /// Also selects the device, because each call may come from a different thread.
  Stream& stream() {
    check(cudaSetDevice(device_), "select the GPU");
    return stream_;
  }

  PinnedBuffer<std::byte>& staging(std::size_t bytes) {
    stream();
    return staging_ && staging_->size() >= bytes ? *staging_ : staging_.emplace(bytes);
  }

  [[nodiscard]] PopulationsView view() const {
    const auto of = [this](const Storage& storage) {
      return Individuals{storage.genomes.data(), storage.conflicts.data(), layout_.genome_bytes()};
    };
    return {of(population_), of(children_), rules_.data(),
            active_.data(),  stats_.data(), trials_.data()};
  }

  /// A gene's byte offset in the packed genomes. Every CUDA host is little-endian, so a narrow gene
  /// is the first bytes of an `Index`.
  [[nodiscard]] std::size_t packed_at(std::size_t gene) const {
    return (gene / layout_.genes * layout_.genome_bytes()) +
           (gene % layout_.genes * layout_.gene_bytes());
  }

  int device_;
  Layout layout_;
  std::size_t island_count_;
  std::size_t active_count_ = 0;
  Storage population_;
  Storage children_;
  Mirror<Rules> rules_;
  Mirror<Index> active_;
  Mirror<PopulationStats> stats_;
  Mirror<std::uint64_t> trials_;
  Growing<Mirror<Index>> constraints_;
  Growing<Mirror<Member>> ids_;
  Growing<Mirror<std::byte>> packed_genomes_;
  Growing<Mirror<Conflicts>> packed_conflicts_;
  bool score_by_pairs_;
  bool needs_fewest_ = false;
  std::unique_ptr<OffspringGenerator> generator_;
  Survival survival_;
  Census census_;
  BulkOperations bulk_;
  std::optional<PinnedBuffer<std::byte>> staging_;
  Stream stream_;
};

}  // namespace

double gpu_bytes_needed(const Layout& genome, double population, double offspring, double islands) {
  const auto individual = static_cast<double>(genome.genome_bytes() + sizeof(Conflicts));
  const double records =
      (2 * (individual + sizeof(Member))) + sizeof(Rules) + sizeof(Index) + sizeof(PopulationStats);
  const double boards = std::min(kMaxCandidates, islands * std::max(population, offspring));
  return (islands * (((population + offspring) * individual) + records +
                     Survival::island_bytes(genome.genes, population, offspring))) +
         static_cast<double>(offspring_generator_bytes(genome, static_cast<std::size_t>(boards))) +
         Census::bytes_needed(islands * ((population * genome.genes) + offspring)) +
         (genome.constraints.is_empty()
              ? 0
              : 1.25 * sizeof(Index) * static_cast<double>(genome.constraints.size())) +
         kSpareBytes;
}

std::unique_ptr<genetic::Populations> make_gpu_populations(int device, const Layout& layout,
                                                           const std::vector<Rules>& rules,
                                                           FitnessMethod fitness) {
  check(cudaSetDevice(device), "start the GPU");
  // `automatic` means the tally: it does less work at every N, and on a GPU its scattered
  // increments cost nothing extra.
  return std::make_unique<GpuPopulations>(device, layout, rules,
                                          genetic::scores_by_pairs(layout, fitness, 0));
}

}  // namespace nqueens::cuda
