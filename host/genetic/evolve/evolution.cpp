#include "nqueens/evolution.hpp"

#include <fmt/format.h>

#include <optional>
#include <span>
#include <utility>

#include "host/genetic/evolve/checkpoint.hpp"
#include "host/genetic/evolve/genomes.hpp"
#include "host/genetic/evolve/island_model.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/support/file_lock.hpp"
#include "host/support/huge_pages.hpp"
#include "host/support/progress_reporter.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

EvolveOptions for_stepping(EvolveOptions options) {
  if (!options.checkpoint.empty() || options.time_limit_seconds || options.scale.max_evaluations)
    throw InputError("an Evolution takes no checkpoint, time limit or budget; evolve does");
  options.keep_going = true;
  return options;
}

}  // namespace

class Evolution::State {
 public:
  State(const Board& board, const EvolveOptions& options)
      : plan_(board, for_stepping(options)), devices_(plan_.select_devices()) {
    plan_.options.control = {};
    plan_.options.scale = genetic::with_offspring(options.scale, options.operators);
    plan_.options.scale.generations = kDefaultGenerations;
  }

  [[nodiscard]] const EvolveOptions& options() const { return plan_.options; }

  bool step(std::uint64_t generations, const Control& control) {
    const std::uint64_t done = model_ ? model_->state().result.generation : 0;
    genetic::require_in_range("generations", generations, 0, genetic::kMaxGenerations - done);
    const Stopwatch watch;
    ProgressReporter progress(control, generations);
    bool is_running = model_ || start(control.stop);
    for (std::uint64_t made = 0; is_running && made < generations; ++made) {
      progress.tick(made);
      is_running = report(model_->advance(control.stop, true));
    }
    seconds_ += watch.seconds();
    return is_running;
  }

  [[nodiscard]] EvolveResult result() const {
    if (!model_) return {.backend = devices_.backend()};
    EvolveResult result = model_->result(
        genetic::has_solution(plan_.n()) ? EvolveOutcome::generations : EvolveOutcome::impossible);
    result.seconds = seconds_;
    result.solutions = model_->state().solutions.columns();
    return result;
  }

  std::vector<std::uint32_t> population() {
    step(0, {});
    std::vector<std::uint32_t> columns;
    reserve_huge(columns, plan_.individuals() * plan_.n());
    for_each_piece([&](std::size_t first, std::span<std::byte> genomes) {
      model_->islands().populations().read_genomes(first, genomes);
      genetic::append_columns(genomes, layout(), columns);
    });
    return columns;
  }

  void set_population(const BoardArray& boards) {
    if (boards.boards != plan_.individuals() || std::cmp_not_equal(boards.n, plan_.n())) {
      throw InputError(fmt::format("the population must be {} boards of N={}, not {} of N={}",
                                   plan_.individuals(), plan_.n(), boards.boards, boards.n));
    }
    genetic::require_valid_boards(boards, plan_.board.fixed, "board");
    step(0, {});
    for_each_piece([&](std::size_t first, std::span<std::byte> genomes) {
      genetic::pack_genomes(boards, first, genomes);
      model_->islands().populations().write_genomes(first, genomes);
    });
    model_->rescore();
  }

  void steer(const EvolveOptions& changed) {
    EvolveOptions options = plan_.options;
    options.operators = changed.operators;
    options.scale.tournament = changed.scale.tournament;
    options.scale.local_search = changed.scale.local_search;
    options.migration_interval = changed.migration_interval;
    options.restart_after = changed.restart_after;
    genetic::validate_run(plan_.board, options);
    step(0, {});
    plan_.options = std::move(options);
    model_->steer();
  }

  void save(const std::filesystem::path& path) {
    genetic::require_checkpoint_file(path);
    const NameLock lock(path, "checkpoint");
    step(0, {});
    genetic::save_checkpoint(path, plan_, *model_, [&] { genetic::require_checkpoint_file(path); });
  }

  bool load(const std::filesystem::path& path, const std::stop_token& stop) {
    genetic::CheckpointReader stored(path);
    genetic::RunPlan as_stored = plan_;
    as_stored.options.keep_going = stored.saved().options.keep_going;
    stored.require_run(as_stored);
    auto model = std::make_unique<genetic::IslandModel>(plan_, devices_);
    model->steer();  // The devices were chosen with the first settings.
    if (!stored.load(*model, stop)) return false;
    model_ = std::move(model);
    return true;
  }

 private:
  /// A start that is stopped or fails leaves no model, so the next call starts again.
  bool start(const std::stop_token& stop) {
    auto model = std::make_unique<genetic::IslandModel>(plan_, devices_);
    const std::optional<Generation> first = model->start(stop);
    if (!first) return false;
    model_ = std::move(model);
    plan_.options.start = {};
    return report(first);
  }

  [[nodiscard]] bool report(const std::optional<Generation>& generation) const {
    if (generation && plan_.options.on_generation) plan_.options.on_generation(*generation);
    return generation.has_value();
  }

  [[nodiscard]] genetic::Layout layout() const { return genetic::genome_layout(plan_.n()); }

  /// Calls `visit(first, genomes)` for each piece of the population, with a buffer to hold it.
  template <class Visit>
  void for_each_piece(Visit visit) const {
    std::vector<std::byte> buffer;
    genetic::for_each_piece(plan_.individuals(), layout(),
                            [&](std::size_t first, std::size_t bytes) {
                              buffer.resize(bytes);
                              visit(first, std::span(buffer));
                              return true;
                            });
  }

  genetic::RunPlan plan_;
  genetic::DeviceSelection devices_;
  std::unique_ptr<genetic::IslandModel> model_;
  double seconds_ = 0;
};

Evolution::Evolution(int n, const EvolveOptions& options) : Evolution(Board::square(n), options) {}
Evolution::Evolution(const Board& board, const EvolveOptions& options)
    : state_(std::make_unique<State>(board, options)) {}
Evolution::Evolution(Evolution&&) noexcept = default;
Evolution& Evolution::operator=(Evolution&&) noexcept = default;
Evolution::~Evolution() = default;

bool Evolution::step(std::uint64_t generations, const Control& control) {
  return state_->step(generations, control);
}

EvolveResult Evolution::result() const { return state_->result(); }

std::vector<std::uint32_t> Evolution::population() { return state_->population(); }

void Evolution::set_population(const BoardArray& boards) { state_->set_population(boards); }

const EvolveOptions& Evolution::options() const { return state_->options(); }

void Evolution::steer(const EvolveOptions& changed) { state_->steer(changed); }

void Evolution::save(const std::filesystem::path& path) { state_->save(path); }

bool Evolution::load(const std::filesystem::path& path, const Control& control) {
  return state_->load(path, control.stop);
}

}  // namespace nqueens
