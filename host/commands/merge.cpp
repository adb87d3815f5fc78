// merge: adds up the journals of a count's shards.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "host/commands/command.hpp"
#include "host/commands/count.hpp"
#include "host/commands/count_check.hpp"
#include "host/commands/journal_report.hpp"

namespace nqueens::commands {
namespace {

Json merge_json(const MergeResult& result, bool wants_unique) {
  Json json = sum_json(result);
  if (wants_unique) json["unique"] = count_or_null(result.unique);
  return json;
}

class MergeCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"merge", "Add up the journals of a count's shards", R"(
  nqueens merge 26-*.journal
  nqueens merge first.journal second.journal --unique --json
  nqueens merge 26-*.journal --estimate
  nqueens merge 26-*.journal --table 26.csv)"};
  }

  [[nodiscard]] OptionTable table() override {
    return {files("JOURNAL", "", journals_, "In any order"),
            flag("--unique", options_.unique, "Count up to rotation and reflection"),
            option("--table", options_.table, file(), "Also write a CSV row for each record"),
            check_.table()};
  }

 protected:
  Exit run(Console& console) override {
    options_.control = console.begin("units");
    const MergeResult result = [&] {
      const Console::Unstoppable adding(console, "adding up the journals");
      return merge(journals_, options_);
    }();
    if (result.units_total == 0 && !result.complete) return report_stop(console);
    if (report_if_wrong(console, result)) return Exit::answer_is_no;
    check_.run(console, result);
    console.show([&] { return check_.added_to(merge_json(result, options_.unique)); },
                 [&] { return total_line(result); });
    if (!check_.text().empty()) console.say("the estimate is " + check_.text());
    if (result.complete) return Exit::done;
    if (result.missing.empty()) return report_stop(console);
    console.say(fmt::format("{}: {} of {} units are done. Shards missing or unfinished: {}",
                            describe_run(result), result.units_done, result.units_total,
                            describe_shards(result.missing)));
    if (result.units_unchecked > 0) {
      console.say(fmt::format(
          "{} of those units await a check. If their count is not running, run it again",
          result.units_unchecked));
    }
    return Exit::stopped;
  }

 private:
  std::vector<std::filesystem::path> journals_;
  MergeOptions options_;
  CountCheckOption check_;
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace nqueens::commands
