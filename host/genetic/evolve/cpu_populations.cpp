#include "host/genetic/evolve/cpu_populations.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <mutex>
#include <numeric>
#include <optional>
#include <utility>

#include "host/genetic/evolve/cpu_offspring.hpp"
#include "host/genetic/evolve/cpu_survival.hpp"
#include "host/support/huge_pages.hpp"
#include "host/support/parallel_for.hpp"
#include "host/support/thread_pool.hpp"

namespace nqueens::genetic {
namespace {

using detail::Layout;
using detail::Member;
using detail::PopulationStats;
using detail::Rules;
using detail::ShouldStop;

/// A task of this many genes outweighs waking a thread for it.
constexpr std::size_t kGenesPerTask = std::size_t{1} << 14;

template <class Gene>
class CpuPopulations final : public detail::Populations {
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

  void populate(const ShouldStop& should_stop) override {
    share_out(active_.size(), layout_.population, layout_.genes, [&](const ItemRange& part) {
      if (should_stop()) return;
      nursery(part.thread)
          .make_founders(Breeder(layout_, rules_[part.group], 0), part.begin, part.end,
                         population_[part.group], should_stop);
    });
  }

  void breed(Index generation, const ShouldStop& should_stop) override {
    const std::size_t effort =
        layout_.genes + layout_.tournament + std::min(layout_.local_search, kGenesPerTask);
    share_out(active_.size(), layout_.offspring, effort, [&](const ItemRange& part) {
      if (should_stop()) return;
      const Index deme = active_[part.group];
      nursery(part.thread)
          .make_children(Breeder(layout_, rules_[deme], generation), part.begin, part.end,
                         population_[deme], children_[deme], should_stop);
    });
  }

  void score_again(std::uint64_t times, const ShouldStop& should_stop) override {
    share_out(rules_.size(), layout_.population, layout_.genes, [&](const ItemRange& part) {
      for (std::uint64_t time = 0; time < times && !should_stop(); ++time)
        nursery(part.thread).score_all(part.begin, part.end, population_[part.group], should_stop);
    });
  }

  void survive(Index generation) override {
    if (active_.size() < pool_.size()) {
      for (const Index deme : active_) survive_in(deme, generation, workspaces_[0].survival, pool_);
      return;
    }
    share_out(active_.size(), 1, layout_.population, [&](const ItemRange& part) {
      Workspace& own = workspaces_[part.thread];
      survive_in(active_[part.group], generation, own.survival, own.alone);
    });
  }

  std::vector<PopulationStats> census() override {
    std::vector<PopulationStats> totals(active_.size());
    std::mutex mutex;
    share_out(active_.size(), layout_.population, 1, [&](const ItemRange& part) {
      const Conflicts* conflicts = population_[active_[part.group]].conflicts;
      PopulationStats total;
      for (Index i = part.begin; i < part.end; ++i)
        total = total + PopulationStats::of(i, conflicts[i]);
      const std::scoped_lock lock(mutex);
      totals[part.group] = totals[part.group] + total;
    });
    return totals;
  }

  std::uint64_t differences(std::span<const Member> leaders) override {
    std::atomic<std::uint64_t> total = 0;
    share_out(leaders.size(), layout_.population, layout_.genes, [&](const ItemRange& part) {
      const Individuals<Gene> deme = population_[leaders[part.group].deme];
      const Gene* leader = deme.genome(leaders[part.group].place);
      std::uint64_t differing = 0;
      for (Index i = part.begin; i < part.end; ++i) {
        differing += std::transform_reduce(leader, leader + layout_.genes, deme.genome(i), Index{0},
                                           std::plus<>(), std::not_equal_to<>());
      }
      total += differing;
    });
    return total;
  }

  std::vector<Index> read(std::span<const Member> members) override {
    std::vector<Index> genes;
    for (const Member& member : members) {
      const Gene* genome = population_[member.deme].genome(member.place);
      genes.insert(genes.end(), genome, genome + layout_.genes);
    }
    return genes;
  }

  void write(std::span<const Member> members, std::span<const Index> genes,
             std::span<const Conflicts> conflicts) override {
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Individuals<Gene> deme = population_[members[i].deme];
      std::ranges::transform(genes.subspan(i * layout_.genes, layout_.genes),
                             deme.genome(members[i].place),
                             [](Index gene) { return static_cast<Gene>(gene); });
      deme.conflicts[members[i].place] = conflicts[i];
    }
  }

  void keep_active(std::span<const Index> demes) override {
    active_.assign(demes.begin(), demes.end());
  }

 private:
  class Storage {
   public:
    Storage(std::size_t demes, std::size_t each, std::size_t stride)
        : each_(each),
          stride_(stride),
          genes_(zeroed_array<Gene>((demes * each * stride) + kPairPaddingBytes)),
          conflicts_(zeroed_array<Conflicts>(demes * each)) {}

    Individuals<Gene> operator[](std::size_t deme) const {
      return {&genes_[deme * each_ * stride_], &conflicts_[deme * each_], stride_};
    }

   private:
    std::size_t each_;
    std::size_t stride_;
    ZeroedArray<Gene> genes_;
    ZeroedArray<Conflicts> conflicts_;
  };

  struct alignas(64) Workspace {
    std::optional<Nursery<Gene>> nursery;
    Survival survival;
    ThreadPool alone{1};
  };

  Nursery<Gene>& nursery(std::size_t thread) {
    std::optional<Nursery<Gene>>& own = workspaces_[thread].nursery;
    return own ? *own : own.emplace(layout_, score_by_pairs_);
  }

  template <class Action>
  void share_out(std::size_t groups, Index group_size, std::size_t genes_each,
                 const Action& action) {
    parallel_for(pool_, groups, group_size, kGenesPerTask / genes_each, action);
  }

  void survive_in(Index deme, Index generation, Survival& survival, ThreadPool& pool) {
    const Individuals<Gene> parents = population_[deme];
    const Individuals<Gene> children = children_[deme];
    survival.decide({layout_.population, layout_.offspring, rules_[deme].elitism, generation},
                    {children.conflicts, layout_.offspring},
                    {parents.conflicts, layout_.population}, pool);
    const std::span<const Index> from = survival.admitted_children();
    const std::span<const Index> to = survival.evicted_parents();
    const std::size_t bytes = layout_.genome_bytes();
    // Copying a gene is far cheaper than making one.
    const std::size_t per_task = 32 * kGenesPerTask / layout_.genes;
    parallel_for(pool, 1, static_cast<Index>(from.size()), per_task, [&](const ItemRange& part) {
      for (Index i = part.begin; i < part.end; ++i) {
        std::memcpy(parents.genome(to[i]), children.genome(from[i]), bytes);
        parents.conflicts[to[i]] = children.conflicts[from[i]];
      }
    });
  }

  Layout layout_;
  std::vector<Rules> rules_;
  bool score_by_pairs_;
  std::vector<Index> active_;
  Storage population_;
  Storage children_;
  ThreadPool pool_;
  std::vector<Workspace> workspaces_;
};

}  // namespace

double cpu_bytes_needed(const Layout& genome, double population, double offspring, double demes,
                        int threads) {
  const auto individual = static_cast<double>(genome.genome_bytes() + sizeof(Conflicts));
  const double movers = 2 * sizeof(Index) * population;
  const double records =
      sizeof(Rules) + (4 * sizeof(PopulationStats)) + (2.0 * sizeof(Index) * genome.genes);
  const double workspace = 8.0 * sizeof(Index) * genome.genes;
  return (demes * ((individual * (population + offspring)) + records)) +
         (std::min<double>(threads, demes) * movers) +
         (std::min<double>(threads, demes * population) * workspace);
}

std::unique_ptr<detail::Populations> make_cpu_demes(const Layout& layout, std::vector<Rules> rules,
                                                    FitnessMethod fitness, int threads) {
  const bool by_pairs = fitness == FitnessMethod::automatic ? layout.genes <= kLargestBoardForPairs
                                                            : fitness == FitnessMethod::pairs;
  return with_gene_type(layout, [&]<class Gene>(Gene) -> std::unique_ptr<detail::Populations> {
    return std::make_unique<CpuPopulations<Gene>>(layout, std::move(rules), by_pairs, threads);
  });
}

}  // namespace nqueens::genetic
