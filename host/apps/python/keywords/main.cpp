// Writes nqueens/_keywords.py from the commands' tables of options, as the package is built.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cctype>
#include <map>
#include <string>

#include "host/commands/count.hpp"
#include "host/commands/estimate.hpp"
#include "host/commands/evolve.hpp"
#include "host/commands/search.hpp"
#include "host/commands/verify.hpp"

namespace nqueens::commands {
namespace {

/// The names are those of nqueens/_types.py.
std::string python_type(const Option& option) {
  using enum ValueKind;
  static const std::map<ValueKind, std::string> kTypes{
      {flag, "bool"},         {on_or_off, "bool"},    {whole, "Whole"},
      {probability, "float"}, {duration, "Duration"}, {word, "str"},
      {file, "FileName"},     {folder, "FileName"},   {devices, "DeviceNumbers"},
      {shard, "Shard"},       {range, "Range"}};
  const std::string& type = kTypes.at(option.kind);
  return option.takes_several ? fmt::format("Several[{}]", type) : type;
}

/// A class for type checkers, and a dictionary of each keyword's type and help.
std::string python_table(std::string name, const OptionTable& own) {
  bool quiet = false;
  std::string members;
  Json keywords = Json::object();
  for (const Option& option :
       OptionTable{own, flag("--quiet", quiet, "Show no progress or notes")}.rows) {
    // The functions take these as parameters of their own.
    if (option.is_operand() || option.kind == ValueKind::board) continue;
    std::string keyword = option.name.substr(2);
    std::ranges::replace(keyword, '-', '_');
    members += fmt::format("        {}: {} | None\n", keyword, python_type(option));
    const std::string value = option.value_name.empty() ? "" : option.shown_value() + " - ";
    keywords[keyword] = {python_type(option), value + option.help};
  }
  const std::string entry = fmt::format("KEYWORDS[\"{}\"] = {}\n", name, keywords.dump());
  name[0] = static_cast<char>(std::toupper(name[0]));
  return fmt::format("\n{}if TYPE_CHECKING:\n    class {}(TypedDict, total=False):\n{}", entry,
                     name, members);
}

std::string python_module() {
  std::string text =
      R"("""Each call's keywords. The build writes this from the tables in host/commands."""

from typing import TYPE_CHECKING, TypedDict

from ._types import DeviceNumbers, Duration, FileName, Range, Several, Shard, Whole

KEYWORDS: dict[str, dict[str, list[str]]] = {}
)";
  Resources resources;
  text += python_table("count", CountCommand().table());
  text += python_table("estimate", EstimateCommand().table());
  text += python_table("solve", SolveRequest().table());
  text += python_table("solutions", ListRequest().table());
  text += python_table("sample", SampleRequest().table());
  text += python_table("heatmap", HeatmapRequest().table());
  text += python_table("verify", VerifyRequest().table());
  text += python_table("evolve", EvolveRequest().table());
  text += python_table("evolution", EvolveRequest().stepping_table());
  EvolveOptions steered;
  text += python_table("steering", steering_options(steered));
  text += python_table("conflicts", resource_options(resources));
  for (const auto make : kSelfContainedCommands) {
    const std::unique_ptr<Command> command = make();
    text += python_table(std::string(command->help().name), command->table());
  }
  return text;
}

}  // namespace
}  // namespace nqueens::commands

// NOLINTNEXTLINE(bugprone-exception-escape): an exception fails the build, with its message.
int main() { fmt::print("{}", nqueens::commands::python_module()); }
