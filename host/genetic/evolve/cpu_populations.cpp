// Populations in host memory. Each step is divided among a thread pool.
#include "host/genetic/evolve/cpu_populations.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <mutex>
#include <numeric>
#include <optional>
#include <utility>

#include "host/genetic/evolve/cpu_offspring_generator.hpp"
#include "host/genetic/evolve/cpu_variety.hpp"
#include "host/genetic/evolve/simd_differences.hpp"
#include "host/genetic/evolve/survivor_selection.hpp"
#include "host/support/huge_pages.hpp"
#include "host/support/parallel_for.hpp"
#include "host/support/thread_pool.hpp"

namespace nqueens::genetic {
namespace {

// Work is measured in genes made. A loop of only a few tasks is not worth waking other threads for.
constexpr std::size_t kGenesPerTask = std::size_t{1} << 14;
constexpr std::size_t kMinParallelGenes = 5 * kGenesPerTask;
/// Deciding whether an individual survives is about as much work as making this many genes.
constexpr std::size_t kGenesPerSurvival = 4;

/// The sum of `PopulationStats::of` over a range, in a third of the time.
PopulationStats stats_of(const Conflicts* conflicts, Index begin, Index end) {
  static constexpr auto kFitness = [] {
    std::array<std::uint64_t, 256> table{};
    for (Conflicts i = 0; i < table.size(); ++i) table[i] = PopulationStats::scaled_fitness(i);
    return table;
  }();
  PopulationStats stats = PopulationStats::of(begin, conflicts[begin]);
  for (Index i = begin + 1; i < end; ++i) {
    const Conflicts own = conflicts[i];
    if (own < stats.best || own > stats.worst || own >= kFitness.size()) [[unlikely]] {
      stats = stats + PopulationStats::of(i, own);
    } else {
      stats.fitness_high += kFitness[own] >> 32;
      stats.fitness_low += kFitness[own] & 0xFFFFFFFF;
    }
  }
  return stats;
}

template <class Gene>
class CpuPopulations final : public Populations {
 public:
  CpuPopulations(const Layout& layout, std::vector<Rules> rules, bool score_by_pairs, int threads)
      : layout_(layout),
        rules_(std::move(rules)),
        score_by_pairs_(score_by_pairs),
        active_(rules_.size()),
        population_(rules_.size(), layout.population, layout.stride()),
        children_(rules_.size(), layout.offspring, layout.stride()),
        pool_(threads),
        workspaces_(threads) {
    std::iota(active_.begin(), active_.end(), 0);
  }

  void populate(Index generation, const std::stop_token& stop) override {
    in_parallel(active_.size(), layout_.population, layout_.genes, [&](const ItemRange& range) {
      if (stop.stop_requested()) return;
      const Index island = active_[range.group];
      generator(range.thread)
          .make_initial_boards(rules_[island], generation, range.begin, range.end,
                               population_[island], stop);
    });
  }

  void breed(Index generation, const std::stop_token& stop) override {
    const auto stats =
        needs_fewest_conflicts(rules_) ? statistics() : std::vector<PopulationStats>();
    const std::size_t effort =
        layout_.genes + layout_.tournament + std::min(layout_.local_search, kMinParallelGenes);
    trials_.assign(active_.size(), 0);
    // Small boards are bred in whole groups. A long local search is worth a task of its own.
    const Index batch = layout_.genes <= kMaxGroupGenes && effort < kGenesPerTask / kMaxGroupBoards
                            ? kMaxGroupBoards
                            : 2;
    const Index batches = (layout_.offspring + batch - 1) / batch;
    const std::size_t each = effort * std::min(batch, layout_.offspring);
    in_parallel(active_.size(), batches, each, [&](const ItemRange& range) {
      if (stop.stop_requested()) return;
      const Index island = active_[range.group];
      const std::uint64_t trials =
          generator(range.thread)
              .make_children(rules_[island], generation, batch * range.begin,
                             std::min(batch * range.end, layout_.offspring), population_[island],
                             stats.empty() ? 0 : stats[range.group].best, children_[island], stop);
      if (trials > 0) std::atomic_ref(trials_[range.group]) += trials;
    });
  }

  void reject_clones(const std::stop_token& stop) override {
    using Number = std::atomic_ref<Index>;
    constexpr auto kRelaxed = std::memory_order_relaxed;
    const auto for_each = [&](const Storage& boards, Index count, auto visit) {
      in_parallel(rules_.size(), count, (layout_.genes / 4) + 1, [&](const ItemRange& range) {
        if (stop.stop_requested()) return;
        const Individuals<Gene> own = boards[range.group];
        seen_.look_up(static_cast<Index>(range.group), own, range.begin, range.end,
                      [&](Index i, Number highest) { visit(i, own.conflicts[i], highest); });
      });
    };
    seen_.clear(rules_.size() * (std::size_t{layout_.population} + layout_.offspring));
    for_each(population_, layout_.population, [](Index /*i*/, Conflicts /*score*/, Number highest) {
      highest.store(kParentsPrecedence, kRelaxed);
    });
    for_each(children_, layout_.offspring, [](Index i, Conflicts /*score*/, Number highest) {
      for (Index held = highest.load(kRelaxed); held < precedence_of(i);) {
        if (highest.compare_exchange_weak(held, precedence_of(i), kRelaxed)) break;
      }
    });
    for_each(children_, layout_.offspring, [&](Index i, Conflicts& score, Number highest) {
      score = choose(highest.load(kRelaxed) == precedence_of(i), score,
                     SurvivalKeys::of_clone(layout_.genes));
    });
  }

  std::vector<std::uint64_t> trials() override { return trials_; }

  void rescore(std::uint64_t times, const std::stop_token& stop) override {
    in_parallel(rules_.size(), layout_.population, layout_.genes, [&](const ItemRange& range) {
      for (std::uint64_t time = 0; time < times && !stop.stop_requested(); ++time)
        generator(range.thread).score_all(range.begin, range.end, population_[range.group], stop);
    });
  }

  void survive(Index generation, const std::stop_token& stop) override {
    // With few islands, all the threads work on each in turn. With many, each thread takes its own.
    if (active_.size() < pool_.size()) {
      for (const Index island : active_)
        survive_in(island, generation, workspaces_[0].selection, pool_, stop);
      return;
    }
    const std::size_t effort = kGenesPerSurvival * layout_.population;
    in_parallel(active_.size(), 1, effort, [&](const ItemRange& range) {
      Workspace& own = workspaces_[range.thread];
      survive_in(active_[range.group], generation, own.selection, own.serial_pool, stop);
    });
  }

  std::vector<PopulationStats> statistics() override {
    std::vector<PopulationStats> totals(active_.size());
    std::mutex mutex;
    in_parallel(active_.size(), layout_.population, 1, [&](const ItemRange& range) {
      const PopulationStats total =
          stats_of(population_[active_[range.group]].conflicts, range.begin, range.end);
      const std::scoped_lock lock(mutex);
      totals[range.group] = totals[range.group] + total;
    });
    return totals;
  }

  Variety variety(std::span<const Member> best, const std::stop_token& stop) override {
    std::atomic<std::uint64_t> differences = 0;
    std::atomic<std::uint64_t> boards = 0;
    std::atomic<std::uint64_t> repeats = 0;
    seen_.clear(best.size() * layout_.population);
    in_parallel(best.size(), layout_.population, layout_.genes, [&](const ItemRange& range) {
      if (stop.stop_requested()) return;
      const Member own = best[range.group];
      const Individuals<Gene> island = population_[own.island];
      differences += differing_genes(layout_, island.genome(own.index), island.genome(range.begin),
                                     range.end - range.begin);
      boards += seen_.look_up(own.island, island, range.begin, range.end, [](auto...) {});
    });
    const auto strips = static_cast<Index>(layout_.genome_bytes() / kGenomeAlignment);
    const Index sampled = EntropySample{layout_.population}.size();
    in_parallel(best.size(), strips, sampled, [&](const ItemRange& range) {
      std::optional<RepeatCounter<Gene>>& own = workspaces_[range.thread].repeats;
      RepeatCounter<Gene>& counter = own ? *own : own.emplace(layout_);
      std::uint64_t sum = 0;
      for (Index strip = range.begin; strip < range.end && !stop.stop_requested(); ++strip)
        sum += counter.count(population_[best[range.group].island], strip);
      repeats += sum;
    });
    return {differences, boards, repeats};
  }

  std::vector<Member> solutions() override {
    std::vector<Member> found;
    for (Index island = 0; island < rules_.size(); ++island) {
      const Conflicts* conflicts = population_[island].conflicts;
      for (Index index = 0; index < layout_.population; ++index) {
        if (conflicts[index] == 0) found.push_back({island, index});
      }
    }
    return found;
  }

  std::vector<Index> read(std::span<const Member> ids) override {
    std::vector<Index> genes;
    for (const Member& id : ids) {
      const Gene* genome = population_[id.island].genome(id.index);
      genes.insert(genes.end(), genome, genome + layout_.genes);
    }
    return genes;
  }

  void write(std::span<const Member> ids, std::span<const Index> genes,
             std::span<const Conflicts> conflicts) override {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Individuals<Gene> island = population_[ids[i].island];
      std::ranges::transform(genes.subspan(i * layout_.genes, layout_.genes),
                             island.genome(ids[i].index),
                             [](Index gene) { return static_cast<Gene>(gene); });
      island.conflicts[ids[i].index] = conflicts[i];
    }
  }

  void read_genomes(std::size_t first, std::span<std::byte> genomes) override {
    std::memcpy(genomes.data(), population_.genome(first), genomes.size());
  }

  void write_genomes(std::size_t first, std::span<const std::byte> genomes) override {
    std::memcpy(population_.genome(first), genomes.data(), genomes.size());
  }

  void steer(const Layout& layout, std::span<const Rules> rules) override {
    layout_ = layout;
    rules_.assign(rules.begin(), rules.end());
  }

  void keep_active(std::span<const Index> islands) override {
    active_.assign(islands.begin(), islands.end());
  }

 private:
  /// The genomes and scores of `per_island` individuals on each island.
  class Storage {
   public:
    Storage(std::size_t islands, std::size_t per_island, std::size_t stride)
        : per_island_(per_island),
          stride_(stride),
          genes_(zeroed_array<Gene>(islands * per_island * stride)),
          conflicts_(zeroed_array<Conflicts>(islands * per_island)) {}

    Individuals<Gene> operator[](std::size_t island) const {
      return {&genes_[island * per_island_ * stride_], &conflicts_[island * per_island_], stride_};
    }

    /// `individual` counts through all the islands.
    [[nodiscard]] Gene* genome(std::size_t individual) const {
      return &genes_[individual * stride_];
    }

   private:
    std::size_t per_island_;
    std::size_t stride_;
    ZeroedArray<Gene> genes_;
    ZeroedArray<Conflicts> conflicts_;
  };

  /// One thread's buffers, aligned so that no two threads share a cache line.
  struct alignas(64) Workspace {
    std::optional<CpuOffspringGenerator<Gene>> generator;
    std::optional<RepeatCounter<Gene>> repeats;
    SurvivorSelection selection;
    ThreadPool serial_pool{1};
  };

  CpuOffspringGenerator<Gene>& generator(std::size_t thread) {
    std::optional<CpuOffspringGenerator<Gene>>& own = workspaces_[thread].generator;
    return own ? *own : own.emplace(layout_, score_by_pairs_);
  }

  /// Runs `action` on ranges of individuals. `genes_each` is the cost of one individual, in genes.
  template <class Action>
  void in_parallel(std::size_t groups, Index group_size, std::size_t genes_each,
                   const Action& action) {
    const std::size_t items = groups * group_size;
    const bool is_short = items * genes_each < kMinParallelGenes;
    parallel_for(pool_, groups, group_size, is_short ? items : kGenesPerTask / genes_each, action);
  }

  void survive_in(Index island, Index generation, SurvivorSelection& selection, ThreadPool& pool,
                  const std::stop_token& stop) {
    if (stop.stop_requested()) return;
    const Individuals<Gene> parents = population_[island];
    const Individuals<Gene> children = children_[island];
    selection.decide(rules_[island], generation, {children.conflicts, layout_.offspring},
                     {parents.conflicts, layout_.population}, pool);
    const std::span<const Index> from = selection.admitted_children();
    const std::span<const Index> to = selection.evicted_parents();
    const std::size_t bytes = layout_.genome_bytes();
    // Copying a gene is far cheaper than making one.
    const std::size_t per_task = 32 * kGenesPerTask / layout_.genes;
    parallel_for(pool, 1, static_cast<Index>(from.size()), per_task, [&](const ItemRange& range) {
      if (stop.stop_requested()) return;
      for (Index i = range.begin; i < range.end; ++i) {
        std::memcpy(parents.genome(to[i]), children.genome(from[i]), bytes);
        parents.conflicts[to[i]] = children.conflicts[from[i]];
      }
    });
  }

  Layout layout_;
  std::vector<Rules> rules_;
  bool score_by_pairs_;
  std::vector<Index> active_;
  std::vector<std::uint64_t> trials_;
  Storage population_;
  Storage children_;
  BoardTable seen_;
  ThreadPool pool_;
  std::vector<Workspace> workspaces_;
};

}  // namespace

double cpu_bytes_needed(const Layout& genome, double population, double offspring, double islands,
                        int threads, bool compares_boards) {
  const auto individual = static_cast<double>(genome.genome_bytes() + sizeof(Conflicts));
  const double movers = 2 * sizeof(Index) * population;
  const double records =
      sizeof(Rules) + (4 * sizeof(PopulationStats)) + (2.0 * sizeof(Index) * genome.genes);
  const double workspace = (compares_boards ? 16.0 : 8.0) * sizeof(Index) * genome.genes;
  const double hashes =
      compares_boards ? BoardTable::kMaxBytesPerBoard * (population + offspring) : 0;
  return (islands * ((individual * (population + offspring)) + records + hashes)) +
         (std::min<double>(threads, islands) * movers) +
         (std::min<double>(threads, islands * population) * workspace);
}

std::unique_ptr<Populations> make_cpu_populations(const Layout& layout, std::vector<Rules> rules,
                                                  FitnessMethod fitness, int threads) {
  const bool by_pairs = scores_by_pairs(layout, fitness, kLargestBoardForPairs);
  return with_gene_type(layout, [&]<class Gene>(Gene) -> std::unique_ptr<Populations> {
    return std::make_unique<CpuPopulations<Gene>>(layout, std::move(rules), by_pairs, threads);
  });
}

}  // namespace nqueens::genetic
