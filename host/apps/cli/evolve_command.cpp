// nqueens evolve: one run of the genetic algorithm.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/commands/evolve.hpp"
#include "host/io/draw/limits.hpp"

namespace nqueens::cli {
namespace {

std::string why_unsolved(const EvolveResult& result, const EvolveOptions& options) {
  const std::string found =
      options.solutions
          ? fmt::format("only {} of {} solutions",
                        result.solutions.size() / std::max<std::size_t>(1, result.best.size()),
                        *options.solutions)
          : "no solution";
  if (result.outcome == EvolveOutcome::evaluations)
    return fmt::format("{} found within the budget; raise --max-evaluations", found);
  if (result.outcome == EvolveOutcome::generations)
    return fmt::format("{} found by generation {}; try more --generations, or --local-search",
                       found, result.generation);
  if (!result.saved_generation) return fmt::format("stopped with {} found", found);
  return fmt::format("stopped, with generation {} saved; the same command resumes",
                     *result.saved_generation);
}

class EvolveCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"evolve", "Find a solution with a genetic algorithm", R"(
  nqueens evolve 32 --seed 7 --log run.csv
  nqueens evolve 1000 --mutation conflict --max-evaluations 1e6
  nqueens evolve --board puzzle.param --population 1e3 --islands 100
  nqueens evolve 32 --solutions 1e5 --format list
  nqueens evolve 1e5 --population 10 --local-search 1e6
  nqueens evolve 64 --crossover order --mutation inversion --selection rank --elites 2
  nqueens evolve 100 --population 1e7 --checkpoint run.checkpoint
  nqueens evolve --config run.toml --no-elitism)"};
  }

  [[nodiscard]] OptionTable table() override {
    return {request_.table(),
            format_.table("json, or the best board or the solutions alone: list, grid or svg")};
  }

 protected:
  void reconcile(const Arguments& arguments) override { arguments_ = arguments; }

  Exit run(Console& console) override {
    const std::optional<PlacementFormat> format = format_.chosen(console);
    request_.reconcile(arguments_, console);
    const Board& board = request_.board;
    if (is_picture(format)) {
      PictureBudget budget;
      for (std::uint64_t i = 0; i < request_.options.solutions.value_or(1); ++i)
        budget.add(board, board.rows);
    }
    std::string unsaved;
    const EvolveResult result = request_.run(console, unsaved);
    console.erase_progress();
    print_result(printed(result, format));
    if (!unsaved.empty()) throw MachineError(unsaved);
    if (result.outcome == EvolveOutcome::solved) return Exit::done;
    if (result.outcome == EvolveOutcome::impossible) return report_no_solution(console, board);
    return report_stop(console, why_unsolved(result, request_.options));
  }

 private:
  [[nodiscard]] std::string printed(const EvolveResult& result,
                                    std::optional<PlacementFormat> format) const {
    const std::uint64_t seed = request_.options.seed;
    const bool collects = request_.options.solutions.has_value();
    const std::vector<std::uint32_t>& boards = collects ? result.solutions : result.best;
    if (format == PlacementFormat::json) {
      Json json = commands::evolve_json(result, seed);
      json["best"] = result.best;
      if (!collects) return json_line(json);
      std::string rows = joined(boards, 0, ",", "],[");
      rows = rows.empty() ? rows : '[' + rows.substr(0, rows.size() - 2);
      return fmt::format("{{{},\"solutions\":[{}]}}\n", json_members(json), rows);
    }
    if (result.best.empty() || (format && boards.empty())) return {};
    if (format && is_picture(format)) {
      std::vector<Picture> pictures;
      const int n = request_.board.rows;
      for (auto first = boards.begin(); first != boards.end(); first += n)
        pictures.push_back({request_.board, queens_of({{first, first + n}, n})});
      return picture_text(pictures, *format, format_.base());
    }
    std::string lines = joined(boards, format_.base(), " ", "\n");
    if (format) return lines;
    return fmt::format(
        "solved:         {}\ngeneration:     {}\nevaluations:    {}\n{}mean fitness:   {:.6g}\n"
        "best fitness:   {:.6g}\nbest conflicts: {}\nseed:           {}\n{}{}",
        result.outcome == EvolveOutcome::solved ? "yes" : "no", result.generation,
        result.evaluations,
        result.trials > 0 ? fmt::format("trials:         {}\n", result.trials) : "",
        result.mean_fitness, fitness_of(result.best_conflicts), result.best_conflicts, seed,
        collects ? fmt::format("solutions:      {}\n", boards.size() / result.best.size())
                 : "best board:     ",
        lines);
  }

  /// Each board's columns with `between` them, and then `after`.
  [[nodiscard]] std::string joined(const std::vector<std::uint32_t>& boards, int base,
                                   std::string_view between, std::string_view after) const {
    std::string text;
    for (std::size_t i = 0; i < boards.size(); ++i)
      (text += fmt::format_int(boards[i] + base).c_str()) +=
          (i + 1) % request_.board.rows == 0 ? after : between;
    return text;
  }

  Arguments arguments_;
  commands::EvolveRequest request_;
  FormatOptions format_;
};

}  // namespace

std::unique_ptr<Command> evolve_command() { return std::make_unique<EvolveCommand>(); }

}  // namespace nqueens::cli
