// The interface to a batch of populations, on the CPU or on GPUs. The host drives every back end
// through it: `populate`, and then `breed` and `survive` for each generation.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "host_device/genetic/population_stats.hpp"
#include "host_device/genetic/rules.hpp"
#include "host_device/genetic/variety.hpp"

namespace nqueens::genetic {

/// Identifies an individual by its island in the batch and its index in that island's population.
struct Member {
  Index island = 0;
  Index index = 0;

  friend auto operator<=>(const Member&, const Member&) = default;
};

class Populations {
 public:
  virtual ~Populations() = default;

  /// Fills the active islands with random boards, and scores them. Each `generation` gives other
  /// boards. If it is stopped, it must be called again before the populations are used.
  virtual void populate(Index generation, const std::stop_token& stop) = 0;

  /// Makes and scores the children of the active islands. If it is stopped, the populations are
  /// unchanged and `survive` must not be called.
  virtual void breed(Index generation, const std::stop_token& stop) = 0;

  /// Gives a score that cannot survive to each child that is the same as a parent or an earlier
  /// child, on its island. Every island must be active, and have elitism with no elites.
  virtual void reject_clones(const std::stop_token& stop) = 0;

  /// The trials of local search that the last `breed` made on each active island.
  [[nodiscard]] virtual std::vector<std::uint64_t> trials() = 0;

  /// Scores every individual `times` times, and waits for the result.
  virtual void rescore(std::uint64_t times, const std::stop_token& stop) = 0;

  /// Moves the surviving children into the active populations, as survival_keys.hpp describes.
  /// If it is stopped, the populations are of no further use.
  virtual void survive(Index generation, const std::stop_token& stop) = 0;

  /// The statistics of each active island, in order.
  [[nodiscard]] virtual std::vector<PopulationStats> statistics() = 0;

  /// The sum over all the islands. `best` has the best individual of each. After a stop the result
  /// means nothing.
  [[nodiscard]] virtual Variety variety(std::span<const Member> best,
                                        const std::stop_token& stop) = 0;

  /// Every individual that has no conflicts, in order.
  [[nodiscard]] virtual std::vector<Member> solutions() = 0;

  // Copy individuals out and in. `ids` must be in island order. Their genes are concatenated, with
  // no padding.
  [[nodiscard]] virtual std::vector<Index> read(std::span<const Member> ids) = 0;
  virtual void write(std::span<const Member> ids, std::span<const Index> genes,
                     std::span<const Conflicts> conflicts) = 0;

  // Copy whole genomes out and in, with their padding. `first` counts individuals through all the
  // islands. Writing every genome and then calling `rescore` can take the place of `populate`.
  virtual void read_genomes(std::size_t first, std::span<std::byte> genomes) = 0;
  virtual void write_genomes(std::size_t first, std::span<const std::byte> genomes) = 0;

  /// Replaces the settings. The board and the sizes of the populations must stay the same.
  virtual void steer(const Layout& layout, std::span<const Rules> rules) = 0;

  /// Deactivates every island but these, which must be in ascending order. All start active.
  virtual void keep_active(std::span<const Index> islands) = 0;
};

/// Only the tally knows of blocked squares. `automatic` means pairs up to N=`largest`.
constexpr bool scores_by_pairs(const Layout& layout, FitnessMethod fitness, Index largest) {
  return layout.constraints.is_empty() &&
         (fitness == FitnessMethod::automatic ? layout.genes <= largest
                                              : fitness == FitnessMethod::pairs);
}

/// Calls `action` with a value of the narrowest type that holds a gene.
template <class Action>
auto with_gene_type(const Layout& layout, Action action) {
  if (layout.gene_bytes() == 1) return action(std::uint8_t{});
  if (layout.gene_bytes() == 2) return action(std::uint16_t{});
  return action(std::uint32_t{});
}

}  // namespace nqueens::genetic
