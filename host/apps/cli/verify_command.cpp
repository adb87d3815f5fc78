// nqueens verify: checks the placements in a file, and reports or draws their faults.
#include <nlohmann/json.hpp>

#include <memory>

#include "host/apps/cli/board_flags.hpp"
#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/apps/cli/verify_report.hpp"
#include "host/io/draw/limits.hpp"
#include "host/support/json.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/verify.hpp"

namespace nqueens::cli {
namespace {

struct VerifyFlags {
  RawValue file;
  RawValue board;
  RawValue queens;
  bool zero_based = false;
  RawValue header;
  RawValue index;
  FormatFlags format;
  OutputFlags output;
};

std::string as_grids(const std::vector<Picture>& pictures) {
  std::string text;
  for (const Picture& picture : pictures) (text += text.empty() ? "" : "\n") += to_grid(picture);
  return text;
}

VerifyOptions options_from(const VerifyFlags& flags) {
  if (flags.file == "-" && flags.board == "-")
    throw InputError("stdin cannot hold both the placements and the board");
  if (flags.zero_based && flags.format.one_based)
    throw InputError("give --zero-based or --one-based, not both");
  VerifyOptions options;
  if (flags.zero_based || flags.format.one_based) options.base = flags.format.base();
  if (flags.header) options.header = flags.header == "on";
  if (flags.index) options.index = flags.index == "on";
  if (flags.queens) options.queens = parse_queens(*flags.queens);
  if (flags.board) options.board = board_from(*flags.board, kMaxBoardSide, flags.output.quiet);
  return options;
}

Exit run_verify(const VerifyFlags& flags) {
  if (!flags.file)
    throw InputError("verify needs a file, or - for stdin: try 'nqueens verify FILE'");
  const PlacementFormat format = flags.format.parse(flags.output).value_or(PlacementFormat::list);
  Terminal terminal("bytes", flags.output.quiet);
  VerifyOptions options = options_from(flags);
  std::vector<Picture> pictures;
  PictureBudget budget;
  if (format == PlacementFormat::grid || format == PlacementFormat::svg) {
    options.on_placement = [&](const Board& board, const std::vector<Square>& queens) {
      budget.add(board, queens.size());
      pictures.push_back({board, queens});
    };
  }
  options.control = terminal.control();
  const VerifyResult result = verify_file(*flags.file, options);
  terminal.erase_progress();
  if (!result.complete) {
    print_message("stopped before the end of the file");
    return Exit::stopped;
  }
  const int base = result.base.value_or(flags.format.base());
  if (pictures.empty()) {
    print_result(format == PlacementFormat::json ? json_line(verify_json(result, base))
                                                 : verify_report(result, base));
  } else {
    print_result(format == PlacementFormat::grid ? as_grids(pictures) : to_svg(pictures, base));
    if (!flags.output.quiet) print_to_stderr(verify_report(result, base));
  }
  return result.invalid == 0 ? Exit::done : Exit::answer_is_no;
}

}  // namespace

Command verify_command() {
  constexpr const char* kExamples = R"(
  nqueens verify answer.txt
  echo 2 4 1 3 | nqueens verify -
  nqueens verify answer.txt --board puzzle.param
  nqueens verify answer.txt --board 6x10 --queens 5
  nqueens verify answer.txt --format svg > conflicts.svg)";
  Command command{"verify", "Check placements, and name the queens that attack", kExamples};
  const auto flags = std::make_shared<VerifyFlags>();
  command.add_operand("FILE", flags->file, "Lists, grids, FEN and other forms; - is stdin");
  command.add_option("--board", "FILE", flags->board,
                     "A board file, or a size such as 6x10 (default: each placement's own)");
  command.add_option("--queens", "K", flags->queens,
                     "How many it must have (default: the shorter side)");
  flags->format.add_to(command, "list (the verdict; default), json, or a picture: grid or svg");
  command.add_flag("--zero-based", flags->zero_based,
                   "Number them from 0 (default: as the numbers show)");
  command.add_option("--header", "", flags->header, "Skip the first row of numbers");
  command.add_option("--index", "", flags->index, "Skip the first number of each row");
  flags->output.add_to(command);
  command.run = [flags] { return run_verify(*flags); };
  return command;
}

}  // namespace nqueens::cli
