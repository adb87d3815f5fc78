#include "host/commands/verify.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "host/board/attacks.hpp"
#include "host/board/rules.hpp"
#include "host/commands/board_options.hpp"

namespace nqueens::commands {
namespace {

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

}  // namespace

OptionTable VerifyRequest::table() {
  return {
      option("FILE", placements, file(), "Lists, grids, FEN and other forms; - is stdin"),
      option("--board", board, unparsed(ValueKind::board, "FILE"),
             "A board file, or a size such as 6x10 (default: each placement's own)"),
      option("--queens", options.queens, in_range("K", 0, kMaxBoardSide),
             "How many it must have (default: the shorter side)"),
      rules_option(options.rules),
      one_based_option(is_one_based),
      flag("--zero-based", is_zero_based, "Number them from 0 (default: as a file's numbers show)"),
      on_or_off("--header", options.header, "Skip the first row of numbers"),
      on_or_off("--index", options.index, "Skip the first number of each row")};
}

VerifyResult VerifyRequest::run(Console& console) {
  if (!placements)
    throw InputError("verify needs a file, or - for stdin: try 'nqueens verify FILE'");
  if (*placements == "-" && board == "-")
    throw InputError("stdin cannot hold both the placements and the board");
  if (is_zero_based && is_one_based) throw InputError("give --zero-based or --one-based, not both");
  if (is_zero_based || is_one_based) options.base = is_one_based ? 1 : 0;
  options.control = console.begin("bytes");
  if (board)
    options.board =
        read_size_or_file(*board, kMaxBoardSide, console, options.control, options.rules);
  VerifyResult result = verify_file(*placements, options);
  result.base = result.base.value_or(is_one_based ? 1 : 0);
  return result;
}

std::string verify_report(const VerifyResult& result) {
  const int base = result.base.value_or(0);
  if (result.invalid == 0) return "valid\n";
  std::string text = fmt::format("invalid; squares are (row, column), from {}\n", base);
  for (const auto& [number, line, verdict] : result.first_invalid) {
    text += fmt::format("placement {}, line {}:\n{}", number, line, faults_of(verdict, base));
  }
  if (result.placements > 1)
    text += fmt::format("{} of {} placements are invalid\n", result.invalid, result.placements);
  return text;
}

Json verdict_json(const Verdict& verdict, int base) {
  const auto pair = [base](Square square) {
    return Json::array({square.row + base, square.column + base});
  };
  const auto pairs = [&](const std::vector<Square>& squares) {
    Json all = Json::array();
    for (const Square square : squares) all.push_back(pair(square));
    return all;
  };
  Json attacks = Json::array();
  for (const Attack& attack : verdict.attacks) {
    attacks.push_back({{"first", pair(attack.first)},
                       {"second", pair(attack.second)},
                       {"along", to_string(attack.line)}});
  }
  return {{"attacks", attacks},
          {"missing_fixed", pairs(verdict.missing_fixed)},
          {"on_blocked", pairs(verdict.on_blocked)},
          {"has_more", verdict.has_more},
          {"queens", verdict.queens},
          {"queens_wanted", verdict.queens_wanted}};
}

Json verify_json(const VerifyResult& result) {
  const int base = result.base.value_or(0);
  Json faults = Json::array();
  for (const auto& [number, line, verdict] : result.first_invalid) {
    faults.push_back({{"placement", number}, {"line", line}});
    faults.back().update(verdict_json(verdict, base));
  }
  return {{"valid", result.invalid == 0},    {"form", result.form},       {"base", base},
          {"placements", result.placements}, {"invalid", result.invalid}, {"faults", faults}};
}

}  // namespace nqueens::commands
