// A run of the genetic algorithm that the caller steps, and whose population and operators it may
// change.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "nqueens/conflicts.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens {

/// Unless its population is replaced, it gives the same run as `evolve` with `keep_going`, whatever
/// the sizes of the steps. Use it from one thread at a time. Methods throw `InputError` or
/// `MachineError`.
class Evolution {
 public:
  /// Chooses the devices. The random start is made by the first call that needs it.
  /// `scale.generations` is only a hint for that choice, and `options.control` receives only the
  /// notes about it. There can be no checkpoint, time limit or budget.
  explicit Evolution(int n, const EvolveOptions& options = {});
  explicit Evolution(const Board& board, const EvolveOptions& options = {});
  Evolution(Evolution&&) noexcept;
  Evolution& operator=(Evolution&&) noexcept;
  ~Evolution();

  /// Runs this many more generations, even after a solution. Returns false if it was stopped. That
  /// leaves a whole generation, from which the run can go on.
  bool step(std::uint64_t generations = 1, const Control& control = {});

  /// The run so far. `evaluations` leaves out the boards given to `set_population`.
  [[nodiscard]] EvolveResult result() const;

  /// A copy of every board, island by island, as N columns each.
  [[nodiscard]] std::vector<std::uint32_t> population();

  /// Replaces and scores every board. Each must be a permutation, because the operators rely on
  /// that. After an `InputError` the population is unchanged.
  void set_population(const BoardArray& boards);

  [[nodiscard]] const EvolveOptions& options() const;

  /// Takes the operators, the tournament, the local search, the migration interval and
  /// `restart_after` from `changed`, for the generations to come. The offspring stay as many.
  void steer(const EvolveOptions& changed);

  /// Writes a checkpoint, which `evolve` can resume too.
  void save(const std::filesystem::path& path);

  /// Replaces the run with that of a checkpoint, whose settings this must have been made with:
  /// `read_checkpoint` gives them. Returns false, and changes nothing, if it was stopped.
  bool load(const std::filesystem::path& path, const Control& control = {});

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace nqueens
