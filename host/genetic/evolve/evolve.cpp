// `evolve`: one run of the genetic algorithm, from its start or its checkpoint to its end.
#include "nqueens/evolve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "host/engines/constraint/hopeless.hpp"
#include "host/genetic/evolve/checkpoint.hpp"
#include "host/genetic/evolve/island_model.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/support/file_lock.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/stop.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// The time between saves is at least this many times the length of the last save.
constexpr double kMinRunToSaveRatio = 20;

using genetic::CheckpointReader;
using genetic::RunPlan;

/// Opens the plan's checkpoint, if it has been saved. Throws `InputError` if the file is damaged,
/// or is not one that this run could resume.
std::unique_ptr<CheckpointReader> open_checkpoint(const RunPlan& plan) {
  const std::filesystem::path& path = plan.options.checkpoint;
  genetic::require_checkpoint_file(path);
  if (std::error_code missing; std::filesystem::file_size(path, missing) == 0 || missing) return {};
  auto reader = std::make_unique<CheckpointReader>(path);
  reader->require_run(plan);
  const EvolveResult& so_far = reader->saved().so_far;
  const Scale& scale = plan.options.scale;
  if (so_far.generation > scale.generations) {
    throw InputError(
        fmt::format("'{}' is at generation {}, so generations must be at least that, not {}",
                    path.string(), so_far.generation, scale.generations));
  }
  if (!genetic::is_within_budget(scale, plan.n(), so_far.evaluations, so_far.trials)) {
    throw InputError(fmt::format("'{}' has already used more than a budget of {} evaluations",
                                 path.string(), scale.max_evaluations.value_or(0)));
  }
  return reader;
}

/// Decides when the run ends, and when it is saved.
class EvolveLoop {
 public:
  EvolveLoop(const RunPlan& plan, std::stop_token stop)
      : plan_(&plan),
        options_(&plan.options),
        is_saved_(!plan.options.checkpoint.empty()),
        model_(plan, plan.select_devices()),
        stop_(std::move(stop)) {}

  /// `stored` is null for a new run.
  EvolveResult run(std::unique_ptr<CheckpointReader> stored) {
    const genetic::RunState& state = model_.state();
    if (!(stored ? resume(*stored) : start())) return finish(EvolveOutcome::stopped);
    stored.reset();  // An open file would keep its disk space after it is replaced.
    if (!genetic::has_solution(plan_->n()) || constraint::is_hopeless(plan_->board))
      return finish(EvolveOutcome::impossible);
    ProgressReporter progress(options_->control, options_->solutions.value_or(likely_generations()),
                              done());
    while (true) {
      progress.tick(done());
      if (state.result.generation >= plan_->generation_limit(state.last_solution_in))
        return finish(EvolveOutcome::generations);
      if (model_.is_solved() && !options_->keep_going) return finish(EvolveOutcome::solved);
      if (is_saved_ && since_save_.seconds() >= save_interval_) save_or_warn();
      // Half a generation cannot be saved.
      if (!report(model_.advance(stop_, is_saved_)))
        return finish(stop_.stop_requested() ? EvolveOutcome::stopped : EvolveOutcome::evaluations);
    }
  }

 private:
  [[nodiscard]] std::uint64_t likely_generations() const {
    const genetic::RingSettings ring = plan_->ring();
    return std::min<std::uint64_t>(
        plan_->generation_limit(0),
        options_->scale.max_evaluations.value_or(~0ULL) / ring.islands / ring.offspring);
  }

  [[nodiscard]] std::uint64_t done() {
    return options_->solutions ? model_.state().solutions.size() : model_.state().result.generation;
  }

  // `start`, `resume` and `report` return false if there is no new generation.

  bool start() {
    // Each generation is reported before it is saved, so that a log is never behind its checkpoint.
    if (!report(model_.start(stop_))) return false;
    // A checkpoint that cannot be written is found now, before hours are spent.
    if (is_saved_) save();
    return true;
  }

  bool resume(CheckpointReader& stored) {
    const Stopwatch watch;
    if (!stored.load(model_, stop_)) return false;
    EvolveResult& so_far = model_.state().result;
    so_far.resumed_generation = so_far.generation;
    options_->control.note(fmt::format("resuming from generation {}", so_far.generation));
    note_saved(watch.seconds());
    return true;
  }

  [[nodiscard]] bool report(const std::optional<Generation>& generation) const {
    if (generation && options_->on_generation) options_->on_generation(*generation);
    return generation.has_value();
  }

  void save() {
    const Stopwatch watch;
    genetic::save_checkpoint(options_->checkpoint, *plan_, model_,
                             [this] { open_checkpoint(*plan_); });
    note_saved(watch.seconds());
  }

  /// A full disk is no reason to throw away the run.
  void save_or_warn() {
    const EvolveResult& so_far = model_.state().result;
    if (so_far.saved_generation == so_far.generation) return;
    try {
      save();
    } catch (const Error& error) {
      options_->control.note(
          fmt::format("generation {} was not saved: {}", so_far.generation, error.what()));
      since_save_ = {};
    }
  }

  void note_saved(double seconds_taken) {
    model_.state().result.saved_generation = model_.state().result.generation;
    save_interval_ =
        std::max(options_->checkpoint_interval_seconds, kMinRunToSaveRatio * seconds_taken);
    since_save_ = {};
  }

  EvolveResult finish(EvolveOutcome unless_solved) {
    if (is_saved_ && !model_.state().result.best.empty()) save_or_warn();
    EvolveResult result = model_.result(unless_solved);
    result.solutions = model_.state().solutions.columns();
    return result;
  }

  const RunPlan* plan_;
  const EvolveOptions* options_;
  bool is_saved_;
  genetic::IslandModel model_;
  std::stop_token stop_;
  Stopwatch since_save_;
  double save_interval_ = 0;
};

}  // namespace

EvolveResult evolve(int n, const EvolveOptions& options) {
  return evolve(Board::square(n), options);
}

EvolveResult evolve(const Board& board, const EvolveOptions& options) {
  const Stopwatch watch;
  const RunPlan plan(board, options);
  const TimedStop stop(options.control.stop, options.time_limit_seconds);
  std::optional<NameLock> lock;
  std::unique_ptr<CheckpointReader> stored;
  if (!options.checkpoint.empty()) {
    genetic::require_checkpoint_file(options.checkpoint);
    lock.emplace(options.checkpoint, "checkpoint");
    stored = open_checkpoint(plan);
    // Fail before a log is replaced. A finished run needs only to read its checkpoint.
    if (!stored) lock->require_writable_folder();
    if (!stored && std::filesystem::exists(options.checkpoint))
      options.control.note("the checkpoint is an empty file, so the run starts from the beginning");
  }
  EvolveResult result = EvolveLoop(plan, stop.token()).run(std::move(stored));
  result.seconds = watch.seconds();
  return result;
}

}  // namespace nqueens
