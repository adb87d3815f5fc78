#include "host/genetic/evolve/split_populations.hpp"

#include <algorithm>
#include <numeric>
#include <type_traits>

#include "host/support/thread_pool.hpp"

namespace nqueens::genetic {
namespace {

Index& island_of(Index& island) { return island; }
Index& island_of(Member& id) { return id.island; }

class SplitPopulations final : public Populations {
 public:
  SplitPopulations(const Layout& layout, const std::vector<Rules>& rules, std::size_t parts,
                   const MakePart& make_part)
      : layout_(layout), parts_(parts), pool_(parts) {
    pool_.run(parts, [&](std::size_t index, std::size_t) {
      DeviceBatch& part = parts_[index];
      part.begin = static_cast<Index>(rules.size() * index / parts);
      part.end = static_cast<Index>(rules.size() * (index + 1) / parts);
      part.populations = make_part(index, {rules.begin() + part.begin, rules.begin() + part.end});
    });
  }

  void populate(Index generation, const std::stop_token& stop) override {
    on_active_parts([&](DeviceBatch& part) { part.populations->populate(generation, stop); });
  }

  void breed(Index generation, const std::stop_token& stop) override {
    on_active_parts([&](DeviceBatch& part) { part.populations->breed(generation, stop); });
  }

  void rescore(std::uint64_t times, const std::stop_token& stop) override {
    on_active_parts([&](DeviceBatch& part) { part.populations->rescore(times, stop); });
  }

  void survive(Index generation, const std::stop_token& stop) override {
    on_active_parts([&](DeviceBatch& part) { part.populations->survive(generation, stop); });
  }

  void reject_clones(const std::stop_token& stop) override {
    on_active_parts([&](DeviceBatch& part) { part.populations->reject_clones(stop); });
  }

  std::vector<std::uint64_t> trials() override {
    return joined([](DeviceBatch& part) { return part.populations->trials(); });
  }

  std::vector<PopulationStats> statistics() override {
    return joined([](DeviceBatch& part) { return part.populations->statistics(); });
  }

  Variety variety(std::span<const Member> best, const std::stop_token& stop) override {
    const std::vector<Variety> each = joined([&](DeviceBatch& part) {
      return std::vector{part.populations->variety(part.select(best), stop)};
    });
    return std::accumulate(each.begin(), each.end(), Variety{});
  }

  std::vector<Member> solutions() override {
    return joined([](DeviceBatch& part) {
      std::vector<Member> found = part.populations->solutions();
      for (Member& id : found) id.island += part.begin;
      return found;
    });
  }

  std::vector<Index> read(std::span<const Member> ids) override {
    std::vector<Index> all;
    for (DeviceBatch& part : parts_) {
      if (const auto own = part.select(ids); !own.empty()) {
        const std::vector<Index> genes = part.populations->read(own);
        all.insert(all.end(), genes.begin(), genes.end());
      }
    }
    return all;
  }

  void write(std::span<const Member> ids, std::span<const Index> genes,
             std::span<const Conflicts> conflicts) override {
    std::size_t done = 0;
    for (DeviceBatch& part : parts_) {
      if (const auto own = part.select(ids); !own.empty()) {
        part.populations->write(own,
                                genes.subspan(done * layout_.genes, own.size() * layout_.genes),
                                conflicts.subspan(done, own.size()));
        done += own.size();
      }
    }
  }

  void read_genomes(std::size_t first, std::span<std::byte> genomes) override {
    copy_genomes(first, genomes, &Populations::read_genomes);
  }

  void write_genomes(std::size_t first, std::span<const std::byte> genomes) override {
    copy_genomes(first, genomes, &Populations::write_genomes);
  }

  void steer(const Layout& layout, std::span<const Rules> rules) override {
    for (const DeviceBatch& part : parts_)
      part.populations->steer(layout, rules.subspan(part.begin, part.end - part.begin));
  }

  void keep_active(std::span<const Index> islands) override {
    for (DeviceBatch& part : parts_) {
      const std::vector<Index> own = part.select(islands);
      part.active = !own.empty();
      if (part.active) part.populations->keep_active(own);
    }
  }

 private:
  /// The islands in [`begin`, `end`), which are on one device.
  struct DeviceBatch {
    Index begin = 0;
    Index end = 0;
    bool active = true;
    std::unique_ptr<Populations> populations;

    /// Selects the items that belong to this device, and renumbers their islands from 0.
    template <class Item>
    [[nodiscard]] std::vector<Item> select(std::span<const Item> items) const {
      std::vector<Item> found;
      for (Item item : items) {
        if (island_of(item) < begin || island_of(item) >= end) continue;
        island_of(item) -= begin;
        found.push_back(item);
      }
      return found;
    }
  };

  /// Calls `copy` on each device that holds some of the genomes.
  template <class Byte, class Copy>
  void copy_genomes(std::size_t first, std::span<Byte> genomes, Copy copy) {
    const std::size_t bytes = layout_.genome_bytes();
    for (DeviceBatch& part : parts_) {
      const std::size_t own_first = std::size_t{part.begin} * layout_.population;
      const std::size_t begin = std::max(first, own_first);
      const std::size_t end =
          std::min(first + (genomes.size() / bytes), std::size_t{part.end} * layout_.population);
      if (begin >= end) continue;
      std::invoke(copy, *part.populations, begin - own_first,
                  genomes.subspan((begin - first) * bytes, (end - begin) * bytes));
    }
  }

  template <class Action>
  void on_active_parts(const Action& action) {
    pool_.run(parts_.size(), [&](std::size_t index, std::size_t) {
      if (parts_[index].active) action(parts_[index]);
    });
  }

  /// Joins the vectors that `action` returns for the active parts.
  template <class Action, class Values = std::invoke_result_t<Action, DeviceBatch&>>
  Values joined(const Action& action) {
    std::vector<Values> each(parts_.size());
    on_active_parts([&](DeviceBatch& part) { each[&part - parts_.data()] = action(part); });
    Values all;
    for (const Values& own : each) all.insert(all.end(), own.begin(), own.end());
    return all;
  }

  Layout layout_;
  std::vector<DeviceBatch> parts_;
  ThreadPool pool_;
};

}  // namespace

std::unique_ptr<Populations> split_populations(const Layout& layout,
                                               const std::vector<Rules>& rules, std::size_t parts,
                                               const MakePart& make_part) {
  return std::make_unique<SplitPopulations>(layout, rules, std::min(parts, rules.size()),
                                            make_part);
}

}  // namespace nqueens::genetic
