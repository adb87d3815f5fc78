// nqueens sample: prints random solutions.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/solution_printer.hpp"
#include "host/commands/search.hpp"

namespace nqueens::cli {
namespace {

class SampleCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"sample", "Print solutions drawn uniformly at random", R"(
  nqueens sample 8 --count 5 --seed 1
  nqueens sample 100 --count 1000
  nqueens sample --board puzzle.param --format grid)"};
  }

  [[nodiscard]] OptionTable table() override {
    return {request_.table(), format_.table("Default: list")};
  }

 protected:
  Exit run(Console& console) override {
    const PlacementFormat format = format_.chosen(console).value_or(PlacementFormat::list);
    SampleOptions& options = request_.options;
    options.control = console.begin("solutions", options.time_limit_seconds);
    const Board board = request_.board.read(console, options.control);
    PictureBudget budget;
    for (std::uint64_t i = 0; format == PlacementFormat::svg && i < options.count; ++i)
      budget.add(board, board.queens_wanted());
    const SampleResult result = sample(board, options);
    console.erase_progress();
    SolutionPrinter printer(board, format, format_.base(), console);
    for (std::size_t first = 0; first < result.columns.size(); first += board.rows)
      printer.print(std::span(result.columns).subspan(first, board.rows));
    printer.finish(commands::sample_json(result));

    if (result.effective_size && !result.columns.empty())
      options.control.note(
          fmt::format("nearly uniform: resampled from populations with an effective size of {:.0f}",
                      *result.effective_size));
    if (result.outcome == SampleOutcome::impossible) return report_no_solution(console, board);
    if (result.outcome == SampleOutcome::none_found)
      return report_stop(console,
                         "found no solution, but has not proved that there is none; solve can");
    if (result.outcome == SampleOutcome::sampled) return Exit::done;
    return report_stop(console, fmt::format("stopped before the end, with {} solutions drawn",
                                            result.columns.size() / board.rows));
  }

 private:
  commands::SampleRequest request_;
  FormatOptions format_;
};

}  // namespace

std::unique_ptr<Command> sample_command() { return std::make_unique<SampleCommand>(); }

}  // namespace nqueens::cli
