// A batch of populations, wherever they live. The host drives the CPU and GPUs through this alone.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "nqueens/detail/genetic/population_stats.hpp"
#include "nqueens/detail/genetic/rules.hpp"

namespace nqueens::detail {

/// Asked now and then during long steps, from any thread. Once true, it stays true.
using ShouldStop = std::function<bool()>;

struct Member {
  Index deme = 0;
  Index place = 0;
};

class Populations {
 public:
  virtual ~Populations() = default;

  /// Makes and scores generation 0. After a stop, nothing more may be called.
  virtual void populate(const ShouldStop& should_stop) = 0;

  /// Makes and scores the children of the active demes. After a stop they must not `survive`;
  /// the populations are as they were.
  virtual void breed(Index generation, const ShouldStop& should_stop) = 0;

  /// Scores the populations so many times over, to time that alone, and waits until it is done.
  virtual void score_again(std::uint64_t times, const ShouldStop& should_stop) = 0;

  virtual void survive(Index generation) = 0;

  /// For each active deme.
  [[nodiscard]] virtual std::vector<PopulationStats> census() = 0;

  /// The genes of each leader's deme that differ from the leader's, in all.
  [[nodiscard]] virtual std::uint64_t differences(std::span<const Member> leaders) = 0;

  // Members are given in order of deme. Their genes lie end to end, with no padding.
  [[nodiscard]] virtual std::vector<Index> read(std::span<const Member> members) = 0;
  virtual void write(std::span<const Member> members, std::span<const Index> genes,
                     std::span<const Conflicts> conflicts) = 0;

  /// Leaves only these demes, in ascending order, active. At first all are.
  virtual void keep_active(std::span<const Index> demes) = 0;
};

/// Calls `action` with a value of the narrowest type that holds a gene.
template <class Action>
auto with_gene_type(const Layout& layout, Action action) {
  if (layout.gene_bytes() == 1) return action(std::uint8_t{});
  if (layout.gene_bytes() == 2) return action(std::uint16_t{});
  return action(std::uint32_t{});
}

}  // namespace nqueens::detail
