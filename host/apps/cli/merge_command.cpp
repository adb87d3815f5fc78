// nqueens merge: adds up the journals of a count's shards.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/support/json.hpp"
#include "nqueens/journal.hpp"

namespace nqueens::cli {
namespace {

struct MergeFlags {
  std::vector<std::string> journals;
  bool unique = false;
  OutputFlags output;
};

/// Lists the shards, with three or more in a row as a range: "2/9, 4/9 to 7/9".
std::string describe_shards(const std::vector<Shard>& shards) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < shards.size(); first = ++last) {
    while (last + 1 < shards.size() && shards[last + 1].index == shards[last].index + 1) ++last;
    const char* between = last == first + 1 ? ", " : " to ";
    runs.push_back(to_string(shards[first]) +
                   (last == first ? "" : between + to_string(shards[last])));
  }
  return fmt::to_string(fmt::join(runs, ", "));
}

Json to_json(const MergeResult& result, bool wants_unique) {
  Json json{{"rows", result.board.rows},
            {"columns", result.board.columns},
            {"queens", result.board.queens_wanted()},
            {"count", to_string(result.total)},
            {"complete", result.complete},
            {"engine", to_string(result.engine)},
            {"units_done", result.units_done},
            {"units_total", result.units_total},
            {"missing", Json::array()}};
  for (const Shard shard : result.missing) json["missing"].push_back(to_string(shard));
  if (wants_unique) json["unique"] = nullptr;
  if (result.unique) json["unique"] = to_string(*result.unique);
  return json;
}

Exit run_merge(const MergeFlags& flags) {
  Terminal terminal("units", flags.output.quiet);
  const MergeResult result = merge({flags.journals.begin(), flags.journals.end()},
                                   {.unique = flags.unique, .control = terminal.control()});
  if (const auto units = result.disagreement) {
    print_message(fmt::format("the journals disagree about units {} to {}; audit them",
                              units->first, units->first + units->size - 1));
    return Exit::answer_is_no;
  }
  if (flags.output.json) {
    print_result(json_line(to_json(result, flags.unique)));
  } else if (result.complete) {
    print_result(to_string(result.unique.value_or(result.total)) + '\n');
  }
  if (result.complete) return Exit::done;
  print_message(result.missing.empty()
                    ? "stopped before the end"
                    : fmt::format("{} of {} units are done. Shards missing or unfinished: {}",
                                  result.units_done, result.units_total,
                                  describe_shards(result.missing)));
  return Exit::stopped;
}

}  // namespace

Command merge_command() {
  constexpr const char* kExamples = R"(
  nqueens merge 26-*.journal
  nqueens merge first.journal second.journal --unique --json)";
  Command command{"merge", "Add up the journals of a count's shards", kExamples};
  const auto flags = std::make_shared<MergeFlags>();
  command.add_operand("JOURNAL", flags->journals, "In any order");
  command.add_flag("--unique", flags->unique, "Count up to rotation and reflection");
  flags->output.add_to(command);
  command.run = [flags] { return run_merge(*flags); };
  return command;
}

}  // namespace nqueens::cli
