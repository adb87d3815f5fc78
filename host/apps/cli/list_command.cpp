// nqueens list: prints every solution as it is found.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/apps/cli/solution_printer.hpp"
#include "host/commands/search.hpp"

namespace nqueens::cli {
namespace {

class ListCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"list", "List every solution, in lexicographic order", R"(
  nqueens list 8 --unique
  nqueens list 10 | nqueens verify -
  nqueens list 5x7 --queens 4 --limit 20 --format svg > sheet.svg
  nqueens list --board puzzle.param --format grid)"};
  }

  [[nodiscard]] OptionTable table() override {
    return {request_.table(), format_.table("Default: list")};
  }

 protected:
  Exit run(Console& console) override {
    const PlacementFormat format = format_.chosen(console).value_or(PlacementFormat::list);
    ListOptions& options = request_.options;
    options.control = console.begin("steps", options.time_limit_seconds);
    const Board board = request_.board.read(console, options.control);
    SolutionPrinter printer(board, format, format_.base(), console);
    // If the solutions go to the terminal, a progress bar would be lost among them.
    if (stdout_is_terminal()) options.control.on_progress = {};
    options.control.on_progress = [&,
                                   show = options.control.on_progress](const Progress& progress) {
      printer.flush();
      if (show) show(progress);
    };
    const ListResult result =
        list(board, [&](std::span<const int> each) { printer.print(each); }, options);
    console.erase_progress();
    printer.finish({{"complete", result.complete}, {"seconds", result.seconds}});

    if (!result.complete)
      return report_stop(
          console, fmt::format("stopped before the end, with {} solutions listed", result.listed));
    if (result.listed == 0 && options.limit != 0) options.control.note("there is no solution");
    return Exit::done;
  }

 private:
  commands::ListRequest request_;
  FormatOptions format_;
};

}  // namespace

std::unique_ptr<Command> list_command() { return std::make_unique<ListCommand>(); }

}  // namespace nqueens::cli
