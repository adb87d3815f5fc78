// The generations of one run, which `evolve` and `Evolution` both drive.
#pragma once

#include <optional>
#include <stop_token>
#include <vector>

#include "host/genetic/evolve/archipelago.hpp"
#include "host/genetic/evolve/run_plan.hpp"
#include "host/genetic/evolve/solution_set.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::genetic {

/// What a run keeps besides its islands.
struct RunState {
  EvolveResult result;  ///< Without its outcome and its solutions.
  SolutionSet solutions{};
  std::uint64_t last_solution_in = 0;  ///< A generation.
  std::uint32_t start_checksum = 0;    ///< Of the boards that the run was given to start with.
};

/// Makes the generations, and keeps the best board seen and any solutions.
class IslandModel {
 public:
  /// `plan` must outlive this.
  IslandModel(const RunPlan& plan, const DeviceSelection& devices);

  // These two return the new generation, or nothing after a stop. Its variety is measured only if
  // the options have an `on_generation`.

  /// Makes generation 0. After a stop, only `result` may be called.
  [[nodiscard]] std::optional<Generation> start(const std::stop_token& stop);

  /// It also returns nothing if the generation does not fit the budget. With `must_be_resumable`,
  /// a stop leaves populations from which the run can go on.
  [[nodiscard]] std::optional<Generation> advance(const std::stop_token& stop,
                                                  bool must_be_resumable);

  /// Scores the populations and updates the result, after their genomes have been written.
  void rescore();

  /// Follows a change in the plan's options.
  void steer();

  [[nodiscard]] Archipelago& islands() { return islands_; }

  /// A checkpoint may replace it.
  [[nodiscard]] RunState& state() { return state_; }

  [[nodiscard]] bool is_solved() const;

  /// The result, with its best board checked. It has no solutions.
  [[nodiscard]] EvolveResult result(EvolveOutcome unless_solved) const;

 private:
  void deal_start();
  [[nodiscard]] bool fits_budget(const Effort& more) const;
  std::optional<Generation> end_generation(Index number, const Effort& effort,
                                           const std::stop_token& stop);
  Generation summarise(const std::vector<PopulationStats>& stats);
  void collect_solutions(const std::vector<PopulationStats>& stats);

  const RunPlan* plan_;
  Backend backend_;
  Archipelago islands_;
  RunState state_;
};

}  // namespace nqueens::genetic
