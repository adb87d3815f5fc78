// nqueens verify: checks the placements in a file, and reports or draws their faults.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "host/apps/cli/board_flags.hpp"
#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/placement_output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/board/attacks.hpp"
#include "host/board/rules.hpp"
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

std::string faults_of(const Verdict& verdict, int base) {
  std::string text;
  for (const Attack& attack : verdict.attacks)
    text += fmt::format("  queens {}\n", describe(attack, base));
  for (const Square square : verdict.missing_fixed) {
    text += fmt::format("  the fixed queen {} is missing\n", describe(square, base));
  }
  for (const Square square : verdict.on_blocked) {
    text += fmt::format("  the queen {} is on a blocked square\n", describe(square, base));
  }
  if (verdict.has_more) text += "  and more\n";
  if (verdict.queens != verdict.queens_wanted) {
    text += fmt::format(
        "  it has {0} queens and needs {1}{2}\n", verdict.queens, verdict.queens_wanted,
        text.empty() ? fmt::format("; with --queens {} it is valid", verdict.queens) : "");
  }
  return text;
}

std::string as_text(const VerifyResult& result, int base) {
  if (result.invalid == 0) return "valid\n";
  std::string text = fmt::format("invalid; squares are (row, column), from {}\n", base);
  for (const auto& [number, line, verdict] : result.first_invalid) {
    text += fmt::format("placement {}, line {}:\n{}", number, line, faults_of(verdict, base));
  }
  if (result.placements > 1)
    text += fmt::format("{} of {} placements are invalid\n", result.invalid, result.placements);
  return text;
}

std::string as_json(const VerifyResult& result, int base) {
  const auto pair = [base](Square square) {
    return Json::array({square.row + base, square.column + base});
  };
  const auto pairs = [&](const std::vector<Square>& squares) {
    Json all = Json::array();
    for (const Square square : squares) all.push_back(pair(square));
    return all;
  };
  Json faults = Json::array();
  for (const auto& [number, line, verdict] : result.first_invalid) {
    Json attacks = Json::array();
    for (const Attack& attack : verdict.attacks) {
      attacks.push_back({{"first", pair(attack.first)},
                         {"second", pair(attack.second)},
                         {"along", to_string(attack.line)}});
    }
    faults.push_back({{"placement", number},
                      {"line", line},
                      {"attacks", attacks},
                      {"missing_fixed", pairs(verdict.missing_fixed)},
                      {"on_blocked", pairs(verdict.on_blocked)},
                      {"has_more", verdict.has_more},
                      {"queens", verdict.queens},
                      {"queens_wanted", verdict.queens_wanted}});
  }
  return json_line({{"valid", result.invalid == 0},
                    {"form", result.form},
                    {"base", base},
                    {"placements", result.placements},
                    {"invalid", result.invalid},
                    {"faults", faults}});
}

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
    print_result(format == PlacementFormat::json ? as_json(result, base) : as_text(result, base));
  } else {
    print_result(format == PlacementFormat::grid ? as_grids(pictures) : to_svg(pictures, base));
    if (!flags.output.quiet) print_to_stderr(as_text(result, base));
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
