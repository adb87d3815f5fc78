#include "host/apps/cli/verify_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "host/board/attacks.hpp"
#include "host/board/rules.hpp"

namespace nqueens::cli {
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

std::string verify_report(const VerifyResult& result, int base) {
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

Json verify_json(const VerifyResult& result, int base) {
  Json faults = Json::array();
  for (const auto& [number, line, verdict] : result.first_invalid) {
    faults.push_back({{"placement", number}, {"line", line}});
    faults.back().update(verdict_json(verdict, base));
  }
  return {{"valid", result.invalid == 0},    {"form", result.form},       {"base", base},
          {"placements", result.placements}, {"invalid", result.invalid}, {"faults", faults}};
}

}  // namespace nqueens::cli
