// The islands of a batch, and what happens to them besides breeding: migration and restarts. A ring
// is the islands of one run. `evolve` has one ring, and a sweep's batch has many.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "host_device/genetic/populations.hpp"

namespace nqueens::genetic {

struct RingSettings {
  std::size_t islands = 1;
  std::uint64_t population = 0;
  std::uint64_t offspring = 0;
  std::uint64_t migration_interval = 0;
  std::uint64_t restart_after = 0;  ///< 0 means never.
  bool rejects_clones = false;      ///< Only for a single ring.
};

struct Effort {
  std::uint64_t evaluations = 0;
  std::uint64_t trials = 0;
};

/// What decides an island's next restart. Checkpoints hold it as it is in memory.
struct IslandHistory {
  Conflicts best = ~Conflicts{0};  ///< Since it last started.
  std::uint64_t improved_in = 0;   ///< A generation, as is the next.
  std::uint64_t restarted_in = 0;
};

/// After `populate` and `observe`, each generation is `breed`, `survive`, `observe` and `migrate`.
class Archipelago {
 public:
  Archipelago(std::unique_ptr<Populations> populations, std::size_t rings,
              const RingSettings& settings);

  [[nodiscard]] Populations& populations() { return *populations_; }
  [[nodiscard]] RingSettings& settings() { return settings_; }
  [[nodiscard]] std::vector<IslandHistory>& histories() { return histories_; }

  /// The islands of the rings that are still running.
  [[nodiscard]] std::span<const Index> active() const { return active_; }
  void keep_active(std::vector<Index> islands);

  /// The evaluations that `breed` will make in the active ring at this position.
  [[nodiscard]] std::uint64_t planned_evaluations(Index generation, std::size_t ring) const;

  /// Restarts the stagnant islands, makes the children, and returns each active ring's effort.
  /// Until `survive` it can be repeated, with the same result. After a stop it returns nothing.
  [[nodiscard]] std::vector<Effort> breed(Index generation, const std::stop_token& stop);

  void survive(Index generation, const std::stop_token& stop);

  /// The statistics of each active island.
  const std::vector<PopulationStats>& observe(Index generation);

  /// If it is time, a copy of each island's best replaces the worst of the next in its ring.
  void migrate(Index generation);

 private:
  [[nodiscard]] bool is_stagnant(Index island, Index generation) const;

  std::unique_ptr<Populations> populations_;
  RingSettings settings_;
  std::vector<Index> active_;
  std::vector<IslandHistory> histories_;  ///< By island.
  std::vector<PopulationStats> stats_;    ///< By position in `active_`.
};

}  // namespace nqueens::genetic
