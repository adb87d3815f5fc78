// nqueens list: prints every solution as it is found.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/apps/cli/search_flags.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/io/draw/limits.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::cli {
namespace {

/// Streams the solutions to stdout. SVG is the exception: `finish` draws them all on one sheet.
class SolutionPrinter {
 public:
  SolutionPrinter(const Board& board, PlacementFormat format, int base)
      : board_(&board), format_(format), base_(base), writer_(stream_, format, base) {
    if (format == PlacementFormat::json)
      stream_.write('{' + board_json_members(board, base) + R"(,"solutions":[)");
  }

  void print(std::span<const int> solution) {
    if (!std::exchange(is_first_, false) && format_ != PlacementFormat::list &&
        format_ != PlacementFormat::svg) {
      stream_.write(format_ == PlacementFormat::json ? "," : "\n");
    }
    if (format_ == PlacementFormat::list || format_ == PlacementFormat::json) {
      writer_.write(solution);
      return;
    }
    Picture picture{*board_, queens_of({{solution.begin(), solution.end()}, board_->columns})};
    if (format_ == PlacementFormat::grid) {
      stream_.write(to_grid(picture));
    } else {
      budget_.add(*board_, picture.queens.size());
      sheet_.push_back(std::move(picture));
    }
  }

  void flush() { stream_.flush(); }

  void finish(const ListResult& result) {
    if (format_ == PlacementFormat::svg && !sheet_.empty()) stream_.write(to_svg(sheet_, base_));
    if (format_ == PlacementFormat::json) {
      const Json totals{{"count", std::to_string(result.listed)},
                        {"complete", result.complete},
                        {"seconds", result.seconds}};
      stream_.write("]," + json_members(totals) + "}\n");
    }
    flush();
  }

 private:
  const Board* board_;
  PlacementFormat format_;
  int base_;
  ResultStream stream_;
  ColumnWriter writer_;
  bool is_first_ = true;
  PictureBudget budget_;
  std::vector<Picture> sheet_;
};

Exit run_list(const ListFlags& flags) {
  ListOptions options = flags.parse();
  const PlacementFormat format = flags.format.parse(flags.output).value_or(PlacementFormat::list);
  // If the solutions go to the terminal, a progress bar would be lost among them.
  Terminal terminal("steps", flags.output.quiet || stdout_is_terminal(),
                    options.time_limit_seconds);
  const Board board = flags.board.parse(flags.output.quiet);
  SolutionPrinter printer(board, format, flags.format.base());

  options.control = terminal.control();
  options.control.on_progress = [&, show = options.control.on_progress](const Progress& progress) {
    printer.flush();
    if (show) show(progress);
  };
  const ListResult result =
      list(board, [&](std::span<const int> each) { printer.print(each); }, options);
  terminal.erase_progress();
  printer.finish(result);
  if (!result.complete) {
    print_message(fmt::format("stopped before the end, with {} solutions listed", result.listed));
    return Exit::stopped;
  }
  if (result.listed == 0 && options.limit != 0 && !flags.output.quiet)
    print_message("there is no solution");
  return Exit::done;
}

}  // namespace

Command list_command() {
  constexpr const char* kExamples = R"(
  nqueens list 8 --unique
  nqueens list 10 | nqueens verify -
  nqueens list 5x7 --queens 4 --limit 20 --format svg > sheet.svg
  nqueens list --board puzzle.param --format grid)";
  Command command{"list", "List every solution, in lexicographic order", kExamples};
  const auto flags = std::make_shared<ListFlags>();
  flags->add_to(command);
  command.run = [flags] { return run_list(*flags); };
  return command;
}

}  // namespace nqueens::cli
