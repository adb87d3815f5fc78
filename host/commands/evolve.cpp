#include "host/commands/evolve.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "host/commands/board_options.hpp"
#include "host/commands/config.hpp"
#include "host/genetic/evolve/checkpoint.hpp"
#include "host/genetic/generation_log.hpp"
#include "host/genetic/log_writer.hpp"
#include "nqueens/verify.hpp"

namespace nqueens::commands {
namespace {

/// The same rows, which also add to `stores` a way to repeat what they do.
OptionTable remembered(OptionTable table, std::vector<std::function<void()>>& stores) {
  for (Option& row : table.rows) {
    row.store = [&stores, store = row.store](std::string_view what,
                                             const std::vector<std::string>& texts) {
      stores.emplace_back([store, name = std::string(what), texts] { store(name, texts); })();
    };
  }
  return table;
}

/// The placements in a file, one after another. If `board` has no rows, it gets their size.
std::vector<std::uint32_t> read_start(const std::filesystem::path& path, Board& board,
                                      const Control& control) {
  std::vector<std::uint32_t> columns;
  const auto take = [&](const Board& own, const std::vector<Square>& queens) {
    if (board.rows == 0) board = Board::square(own.rows);
    const auto n = static_cast<std::size_t>(board.rows);
    const std::size_t first = columns.size();
    if (first + n > kMaxListedGenes)
      throw InputError(fmt::format("'{}' has over {} queens", path.string(), kMaxListedGenes));
    std::vector<Square> by_row = queens;
    std::ranges::sort(by_row);
    std::vector<bool> is_taken(queens.size());
    bool is_permutation = queens.size() == n && own.rows == board.rows && own.columns == board.rows;
    for (int row = 0; is_permutation && row < board.rows; ++row) {
      is_permutation = by_row[row].row == row && !is_taken[by_row[row].column];
      is_taken[by_row[row].column] = true;
      columns.push_back(by_row[row].column);
    }
    if (is_permutation) return;
    throw InputError(
        fmt::format("placement {} of '{}' must have one queen in each of {} rows and columns, "
                    "since the operators need permutations",
                    1 + (first / n), path.string(), n));
  };
  static_cast<void>(verify_file(
      path, {.board = board.rows > 0 ? std::optional(Board::square(board.rows)) : std::nullopt,
             .on_placement = take,
             .control = {.on_note = control.on_note}}));
  return columns;
}

/// The library takes an empty name to mean no checkpoint, which would lose the run.
std::filesystem::path parse_checkpoint(std::string_view what, std::string_view text) {
  if (text.empty()) throw InputError(fmt::format("{} needs a file name", what));
  return text;
}

}  // namespace

OptionTable steering_options(EvolveOptions& options) {
  Scale& scale = options.scale;
  Operators& operators = options.operators;
  return {
      option("--selection", operators.selection, operator_name<Selection>(),
             "How parents are chosen"),
      option("--tournament", scale.tournament, whole("SIZE"), "Boards drawn to pick two parents"),
      option("--crossover", operators.crossover, operator_name<Crossover>(),
             "How parents are mixed"),
      option("--crossover-probability", operators.crossover_probability, probability(),
             "For each pair of parents"),
      option("--cuts", operators.cuts, number_of_cuts(), "For multi"),
      option("--mutation", operators.mutation, operator_name<Mutation>(), "How a child mutates"),
      option("--mutation-probability", operators.mutation_probability, probability(),
             "For each child"),
      option("--local-search", scale.local_search, whole("TRIALS"),
             "Conflict-directed swaps to try on each child"),
      on_or_off("--elitism", operators.elitism,
                "The fittest survive; if off, children replace the oldest"),
      option("--elites", operators.elites, whole("K"),
             "Just the K best parents survive, and children fill the rest"),
      option("--migration-interval", options.migration_interval, whole("COUNT"),
             "Generations between migrations"),
      option(
          "--restart-after", options.restart_after, whole("G"),
          "Start an island afresh after G generations with no improvement (default: 0, for never; "
          "2 N with a board or several solutions)")};
}

OptionTable EvolveRequest::algorithm_options() {
  return {option("N", n_, in_range("N", 1, kMaxEvolveSize),
                 fmt::format("Queens, up to {} (default: {})", kMaxEvolveSize, kDefaultQueens)),
          option("--board", board_file_, unparsed(ValueKind::board, "FILE"),
                 "A square board with fixed queens and blocked squares"),
          option("--start", start_,
                 Parser<std::filesystem::path>{ValueKind::board, "FILE", file().parse},
                 "Placements to put in generation 0"),
          option("--solutions", options.solutions, whole("K"),
                 "Go on until so many different ones are found"),
          option("--population", options.scale.population, whole("SIZE"), "Boards on each island"),
          option("--offspring", options.scale.offspring, whole("SIZE"),
                 "Children a generation (default: the population, less any elites)"),
          option("--islands", options.islands, whole("COUNT"), "Populations in a ring"),
          steering_options(options),
          on_or_off("--clones", options.clones,
                    "Whether a copy of a board may survive (default: on; off with a board or "
                    "several solutions)"),
          option("--seed", options.seed, whole("S"), "The same seed gives the same run anywhere"),
          fitness_option(options.fitness)};
}

OptionTable EvolveRequest::table() {
  const OptionTable settings{
      algorithm_options(),
      limit_options(options.scale, "1000 N, or 1000 with --keep-going"),
      on_or_off("--keep-going", options.keep_going, "Run every generation, even after a solution"),
      option("--log", log_, file(), "Write each generation's fitness and diversity as CSV"),
      option(
          "--checkpoint", options.checkpoint,
          Parser<std::filesystem::path>{ValueKind::file, "FILE", parse_checkpoint},
          "Save the run now and then, and at a stop. If the file exists, resume with its settings"),
      option("--checkpoint-interval", options.checkpoint_interval_seconds, duration(),
             "The least time between saves, in seconds or as 15m"),
      time_limit_option(options.time_limit_seconds)};
  return {with_config_file(config_, remembered(settings, stores_)),
          remembered(resource_options(options.resources), stores_)};
}

OptionTable EvolveRequest::stepping_table() {
  return {algorithm_options(), resource_options(options.resources)};
}

void EvolveRequest::read_board(Console& console, const Control& control) {
  if (board_file_ == "-" && start_ == "-")
    throw InputError("stdin cannot hold both the start and the board");
  if (board_file_) board = read_size_or_file(*board_file_, kMaxEvolveSize, console, control);
  if (board.rows > 0 && n_ && n_ != board.rows) {
    throw InputError(fmt::format("the board is {}x{}, not N={}; give only one of them", board.rows,
                                 board.columns, *n_));
  }
}

void EvolveRequest::reconcile(const Arguments& arguments, Console& console) {
  const Control control = console.begin("bytes", options.time_limit_seconds);
  read_board(console, control);
  if (genetic::is_checkpoint(options.checkpoint)) {
    SavedRun saved = read_checkpoint(options.checkpoint);
    if (board.rows == 0 && n_.value_or(saved.board.rows) == saved.board.rows)
      board = std::move(saved.board);
    saved.options.start = std::move(options.start);
    options = std::move(saved.options);
    for (const std::function<void()>& store : stores_) store();
  }
  if (board.rows == 0 && n_) board = Board::square(*n_);
  if (start_) {
    const Console::Unstoppable from_a_pipe(console, "reading the start");
    options.start = read_start(*start_, board, control);
  }
  if (board.rows == 0) board = Board::square(kDefaultQueens);
  choose_survival(arguments, options.operators);
  std::error_code missing;
  if (log_ && (*log_ == "-" || (config_ && std::filesystem::equivalent(*config_, *log_, missing))))
    throw InputError(fmt::format("--log needs a file of its own, not '{}'", log_->string()));
  genetic::validate_run(board, options);
  std::vector<PlannedOutput> outputs;
  if (log_) outputs.push_back({*log_, kLogFile});
  if (!options.checkpoint.empty())
    outputs.push_back({options.checkpoint, genetic::kCheckpointFile});
  require_replaceable(outputs);
}

void choose_survival(const Arguments& arguments, Operators& operators) {
  if (overrides(arguments, "--elites", "--elitism")) operators.elitism = true;
  if (overrides(arguments, "--elitism", "--elites")) operators.elites.reset();
}

EvolveResult EvolveRequest::run(Console& console, std::string& unsaved) const {
  EvolveOptions logged = options;
  logged.control = console.begin(options.solutions ? "solutions" : "generations");
  std::optional<LogWriter> writer;
  if (log_) {
    writer.emplace(*log_, options.checkpoint, logged.control);
    logged.on_generation = [&](const Generation& generation) {
      if (options.on_generation) options.on_generation(generation);
      const Console::Unstoppable to_a_pipe(console, "writing the log");
      writer->add(generation);
    };
  }
  EvolveResult result = evolve(board, logged);
  unsaved = unsaved_output(options, writer, result);
  return result;
}

Json evolve_json(const EvolveResult& result, std::uint64_t seed) {
  const auto if_scored = [&](auto score) { return result.best.empty() ? Json() : Json(score); };
  return {{"solved", result.outcome == EvolveOutcome::solved},
          {"generation", result.generation},
          {"best", nullptr},
          {"best_conflicts", if_scored(result.best_conflicts)},
          {"best_fitness", if_scored(fitness_of(result.best_conflicts))},
          {"mean_fitness", if_scored(result.mean_fitness)},
          {"evaluations", result.evaluations},
          {"trials", result.trials},
          {"seconds", result.seconds},
          {"seed", seed},
          {"backend", to_string(result.backend)}};
}

Parser<int> number_of_cuts() { return {ValueKind::whole, "COUNT", parse_cuts}; }

OptionTable limit_options(Scale& scale, std::string_view default_generations) {
  OptionTable generations = option("--generations", scale.generations, whole("COUNT"), "");
  generations.rows[0].help =
      fmt::format("The most to run (default: {}; no limit with a budget)", default_generations);
  return {generations, option("--max-evaluations", scale.max_evaluations, whole("E"),
                              "A budget of boards scored; a trial of local search costs 2/N")};
}

OptionTable fitness_option(FitnessMethod& method) {
  return option(
      "--fitness", method,
      one_of<FitnessMethod>({FitnessMethod::automatic, FitnessMethod::pairs, FitnessMethod::tally}),
      "The same result at different speeds");
}

}  // namespace nqueens::commands
