#include "host/genetic/evolve/split_populations.hpp"

#include <algorithm>
#include <atomic>

#include "host/support/thread_pool.hpp"

namespace nqueens::genetic {
namespace {

using detail::Conflicts;
using detail::Index;
using detail::Member;
using detail::PopulationStats;
using detail::ShouldStop;

Index& deme_of(Index& deme) { return deme; }
Index& deme_of(Member& member) { return member.deme; }

class SplitPopulations final : public detail::Populations {
 public:
  SplitPopulations(const detail::Layout& layout, const std::vector<detail::Rules>& rules,
                   std::size_t parts, const MakePart& make_part)
      : genes_(layout.genes), parts_(parts), pool_(parts) {
    pool_.run(parts, [&](std::size_t index, std::size_t) {
      Part& part = parts_[index];
      part.begin = static_cast<Index>(rules.size() * index / parts);
      part.end = static_cast<Index>(rules.size() * (index + 1) / parts);
      part.demes = make_part(index, {rules.begin() + part.begin, rules.begin() + part.end});
    });
  }

  void populate(const ShouldStop& should_stop) override {
    on_active_parts([&](Part& part) { part.demes->populate(should_stop); });
  }

  void breed(Index generation, const ShouldStop& should_stop) override {
    on_active_parts([&](Part& part) { part.demes->breed(generation, should_stop); });
  }

  void score_again(std::uint64_t times, const ShouldStop& should_stop) override {
    on_active_parts([&](Part& part) { part.demes->score_again(times, should_stop); });
  }

  void survive(Index generation) override {
    on_active_parts([&](Part& part) { part.demes->survive(generation); });
  }

  std::vector<PopulationStats> census() override {
    on_active_parts([](Part& part) { part.census = part.demes->census(); });
    std::vector<PopulationStats> all;
    for (const Part& part : parts_) {
      if (part.active) all.insert(all.end(), part.census.begin(), part.census.end());
    }
    return all;
  }

  std::uint64_t differences(std::span<const Member> leaders) override {
    std::atomic<std::uint64_t> total = 0;
    on_active_parts([&](Part& part) {
      if (const auto own = part.own(leaders); !own.empty()) total += part.demes->differences(own);
    });
    return total;
  }

  std::vector<Index> read(std::span<const Member> members) override {
    std::vector<Index> all;
    for (Part& part : parts_) {
      if (const auto own = part.own(members); !own.empty()) {
        const std::vector<Index> genes = part.demes->read(own);
        all.insert(all.end(), genes.begin(), genes.end());
      }
    }
    return all;
  }

  void write(std::span<const Member> members, std::span<const Index> genes,
             std::span<const Conflicts> conflicts) override {
    std::size_t done = 0;
    for (Part& part : parts_) {
      if (const auto own = part.own(members); !own.empty()) {
        part.demes->write(own, genes.subspan(done * genes_, own.size() * genes_),
                          conflicts.subspan(done, own.size()));
        done += own.size();
      }
    }
  }

  void keep_active(std::span<const Index> demes) override {
    for (Part& part : parts_) {
      const std::vector<Index> own = part.own(demes);
      part.active = !own.empty();
      if (part.active) part.demes->keep_active(own);
    }
  }

 private:
  struct Part {
    Index begin = 0;
    Index end = 0;
    bool active = true;
    std::unique_ptr<detail::Populations> demes;
    std::vector<PopulationStats> census;

    /// The items that are this part's, with its own numbers for their demes.
    template <class Item>
    [[nodiscard]] std::vector<Item> own(std::span<const Item> items) const {
      std::vector<Item> found;
      for (Item item : items) {
        if (deme_of(item) < begin || deme_of(item) >= end) continue;
        deme_of(item) -= begin;
        found.push_back(item);
      }
      return found;
    }
  };

  template <class Action>
  void on_active_parts(const Action& action) {
    pool_.run(parts_.size(), [&](std::size_t index, std::size_t) {
      if (parts_[index].active) action(parts_[index]);
    });
  }

  std::size_t genes_;
  std::vector<Part> parts_;
  ThreadPool pool_;
};

}  // namespace

std::unique_ptr<detail::Populations> split_populations(const detail::Layout& layout,
                                                       const std::vector<detail::Rules>& rules,
                                                       std::size_t parts,
                                                       const MakePart& make_part) {
  return std::make_unique<SplitPopulations>(layout, rules, std::min(parts, rules.size()),
                                            make_part);
}

}  // namespace nqueens::genetic
