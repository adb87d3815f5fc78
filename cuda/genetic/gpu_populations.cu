#include "cuda/genetic/gpu_populations.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "cuda/genetic/offspring.cuh"
#include "cuda/genetic/ranking.cuh"
#include "cuda/runtime/nvtx_range.hpp"
#include "cuda/runtime/status.hpp"
#include "cuda/runtime/transfer.hpp"

namespace nqueens::cuda {
namespace {

using detail::Layout;
using detail::Member;
using detail::PopulationStats;
using detail::Rules;
using detail::ShouldStop;

/// Each allocation is rounded up, and Thrust needs a little whatever the size.
constexpr double kSpareBytes = 64 << 20;

class GpuPopulations final : public detail::Populations {
 public:
  GpuPopulations(int device, const Layout& layout, const std::vector<Rules>& rules,
                 bool score_by_pairs)
      : device_(device),
        layout_(layout),
        demes_(rules.size()),
        population_(demes_ * layout.population, layout),
        children_(demes_ * layout.offspring, layout),
        rules_(demes_),
        active_(demes_),
        census_(demes_),
        members_(demes_),
        packed_genomes_(demes_ * layout.genome_bytes()),
        packed_conflicts_(demes_),
        nursery_(make_nursery(layout, demes_ * std::max(layout.population, layout.offspring),
                              score_by_pairs)),
        ranking_(layout, demes_) {
    // Kernels never write the padding of a large genome.
    stream_.zero(population_.genomes.data(), population_.genomes.size());
    stream_.zero(children_.genomes.data(), children_.genomes.size());
    rules_.upload(stream_, rules);
    std::vector<Index> all(demes_);
    std::iota(all.begin(), all.end(), 0);
    keep_active(all);
  }

  ~GpuPopulations() override { static_cast<void>(cudaSetDevice(device_)); }

  void populate(const ShouldStop& should_stop) override {
    const NvtxRange nvtx_range("evolve: populate");
    nursery_->make_founders(stream(), view(), demes_ * layout_.population, should_stop);
  }

  void breed(Index generation, const ShouldStop& should_stop) override {
    const NvtxRange nvtx_range("evolve: breed");
    nursery_->make_children(stream(), view(), generation, active_count_ * layout_.offspring,
                            should_stop);
  }

  void score_again(std::uint64_t times, const ShouldStop& should_stop) override {
    for (; times > 0 && !should_stop(); --times)
      nursery_->score(stream(), view().population, demes_ * layout_.population, should_stop);
    stream().wait();
  }

  void survive(Index generation) override {
    const NvtxRange nvtx_range("evolve: survive");
    ranking_.survive(stream(), view(), active_count_, generation);
  }

  std::vector<PopulationStats> census() override {
    const NvtxRange nvtx_range("evolve: census");
    ranking_.take_census(stream(), view(), active_count_, census_.data());
    return census_.download(stream_, active_count_);
  }

  std::uint64_t differences(std::span<const Member> leaders) override {
    members_.upload(stream(), leaders);
    return ranking_.count_differences(stream_, view().population, members_.data(), leaders.size());
  }

  std::vector<Index> read(std::span<const Member> members) override {
    members_.upload(stream(), members);
    ranking_.gather(stream_, view().population, members_.data(), members.size(), packed());
    const std::vector<std::byte> bytes =
        packed_genomes_.download(stream_, members.size() * layout_.genome_bytes());
    std::vector<Index> genes(members.size() * layout_.genes);
    for (std::size_t i = 0; i < genes.size(); ++i)
      std::memcpy(&genes[i], &bytes[packed_at(i)], layout_.gene_bytes());
    return genes;
  }

  void write(std::span<const Member> members, std::span<const Index> genes,
             std::span<const Conflicts> conflicts) override {
    std::vector<std::byte> bytes(members.size() * layout_.genome_bytes());
    for (std::size_t i = 0; i < genes.size(); ++i)
      std::memcpy(&bytes[packed_at(i)], &genes[i], layout_.gene_bytes());
    members_.upload(stream(), members);
    packed_genomes_.upload(stream_, bytes);
    packed_conflicts_.upload(stream_, conflicts);
    ranking_.scatter(stream_, packed(), members_.data(), members.size(), view().population);
  }

  void keep_active(std::span<const Index> demes) override {
    active_.upload(stream(), demes);
    active_count_ = demes.size();
  }

 private:
  struct Storage {
    Storage(std::size_t count, const Layout& layout)
        : genomes(count * layout.genome_bytes()), conflicts(count) {}

    DeviceBuffer<std::byte> genomes;
    DeviceBuffer<Conflicts> conflicts;
  };

  /// Any thread may call next, so each call begins by selecting the device.
  Stream& stream() {
    check(cudaSetDevice(device_), "select the GPU");
    return stream_;
  }

  [[nodiscard]] PopulationsView view() const {
    const auto of = [this](const Storage& storage) {
      return Individuals{storage.genomes.data(), storage.conflicts.data(), layout_.genome_bytes()};
    };
    return {of(population_), of(children_), rules_.data(), active_.data()};
  }

  [[nodiscard]] Individuals packed() const {
    return {packed_genomes_.data(), packed_conflicts_.data(), layout_.genome_bytes()};
  }

  /// Every host of CUDA is little-endian, so a narrow gene is the first bytes of a wide one.
  [[nodiscard]] std::size_t packed_at(std::size_t gene) const {
    return (gene / layout_.genes * layout_.genome_bytes()) +
           (gene % layout_.genes * layout_.gene_bytes());
  }

  int device_;
  Layout layout_;
  std::size_t demes_;
  std::size_t active_count_ = 0;
  Storage population_;
  Storage children_;
  Mirror<Rules> rules_;
  Mirror<Index> active_;
  Mirror<PopulationStats> census_;
  Mirror<Member> members_;
  Mirror<std::byte> packed_genomes_;
  Mirror<Conflicts> packed_conflicts_;
  std::unique_ptr<Nursery> nursery_;
  Ranking ranking_;
  Stream stream_;
};

}  // namespace

double gpu_bytes_needed(const Layout& genome, double population, double offspring, double demes) {
  const auto individual = static_cast<double>(genome.genome_bytes() + sizeof(Conflicts));
  const double records =
      individual + sizeof(Rules) + sizeof(Index) + sizeof(PopulationStats) + sizeof(Member);
  const double boards = std::min(kMaxCandidates, demes * std::max(population, offspring));
  return (demes *
          (((population + offspring) * (individual + Ranking::kBytesPerCandidate)) + records)) +
         static_cast<double>(nursery_bytes(genome, static_cast<std::size_t>(boards))) + kSpareBytes;
}

std::unique_ptr<detail::Populations> make_gpu_demes(int device, const Layout& layout,
                                                    const std::vector<Rules>& rules,
                                                    FitnessMethod fitness) {
  check(cudaSetDevice(device), "start the GPU");
  // The tally does less for every N, and on a GPU its scattered increments cost nothing extra.
  return std::make_unique<GpuPopulations>(device, layout, rules, fitness == FitnessMethod::pairs);
}

}  // namespace nqueens::cuda
