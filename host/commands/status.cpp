// status: says how far a count is, from its journals; or a run of evolve, from its checkpoint.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "host/commands/checkpoint_report.hpp"
#include "host/commands/command.hpp"
#include "host/commands/count_check.hpp"
#include "host/commands/journal_report.hpp"
#include "host/genetic/evolve/checkpoint.hpp"
#include "host/support/numbers.hpp"

namespace nqueens::commands {
namespace {

double percent(std::uint64_t part, std::uint64_t whole) {
  return part == whole ? 100 : 100 * static_cast<double>(part) / static_cast<double>(whole);
}

/// A double would round a finished count.
Json projection_json(const StatusResult& result, double Interval::* part) {
  if (result.sum.complete) return to_string(result.sum.total);
  return result.count ? Json(fmt::format("{:.0f}", *result.count.*part)) : Json();
}

Shard shard_at(const StatusResult& result, std::size_t at) {
  return {static_cast<int>(at) + 1, static_cast<int>(result.shards.size())};
}

std::string shard_lines(const StatusResult& result) {
  std::string text;
  for (const ShardState state : {ShardState::done, ShardState::partial, ShardState::not_started}) {
    std::vector<Shard> shards;
    for (std::size_t at = 0; at < result.shards.size(); ++at) {
      if (result.shards[at] == state) shards.push_back(shard_at(result, at));
    }
    if (shards.empty()) continue;
    text += fmt::format("{:<11}{}: {}\n", text.empty() ? "Shards:" : "", to_string(state),
                        describe_shards(shards));
  }
  return text;
}

Json status_json(const StatusResult& result) {
  if (!result.has_begun) return {{"complete", false}, {"units_done", 0}};
  Json json = sum_json(result.sum);
  json["count_estimate"] = projection_json(result, &Interval::value);
  json["count_low"] = projection_json(result, &Interval::low);
  json["count_high"] = projection_json(result, &Interval::high);
  json["seconds_left"] = or_null(result.seconds_left);
  Json& shards = json["shards"] = Json::array();
  for (std::size_t at = 0; at < result.shards.size(); ++at) {
    shards.push_back(
        {{"shard", to_string(shard_at(result, at))}, {"state", to_string(result.shards[at])}});
  }
  Json& workers = json["workers"] = Json::array();
  for (const StatusResult::Worker& worker : result.workers) {
    Json& each = workers.emplace_back(device_json(worker.info));
    each["units"] = worker.units;
    each["units_per_second"] = or_null(worker.units_per_second);
    each["last_record"] =
        worker.last_record_time ? Json(format_utc(*worker.last_record_time)) : Json();
  }
  return json;
}

std::string worker_table(const StatusResult& result) {
  if (result.workers.empty()) return {};
  constexpr const char* kRow = "{:>6}  {:>8}  {:<20}  {}\n";
  std::string text = '\n' + fmt::format(kRow, "Share", "Units/s", "Last record", "Worker");
  for (const StatusResult::Worker& worker : result.workers) {
    text += fmt::format(kRow, fmt::format("{:.1f}%", percent(worker.units, result.sum.units_done)),
                        worker.units_per_second ? format_quantity(*worker.units_per_second) : "-",
                        worker.last_record_time ? format_utc(*worker.last_record_time) : "-",
                        describe_device(worker.info));
  }
  return text;
}

std::string status_text(const StatusResult& result, const std::string& estimate) {
  const MergeResult& sum = result.sum;
  if (!result.has_begun) return "No count has begun\n";
  // Rounding must not make an unfinished count look done.
  const double share = std::min(percent(sum.units_done, sum.units_total),
                                sum.units_done < sum.units_total ? 99.9 : 100);
  std::string text = fmt::format(
      "Count:     {}\nDone:      {:.1f}%, {} of {} units{}\n", describe_run(sum), share,
      sum.units_done, sum.units_total,
      sum.units_unchecked > 0 ? fmt::format("; {} await a check", sum.units_unchecked) : "");
  if (sum.complete)
    return fmt::format("{}Solutions: {}, finished\n{}{}", text, sum.total,
                       estimate.empty() ? "" : "Estimate:  " + estimate + '\n',
                       worker_table(result));
  text += fmt::format("Time left: {}\n",
                      result.seconds_left
                          ? format_duration(*result.seconds_left) + ", at the latest speed"
                          : "unknown");
  text += fmt::format("Solutions: {} so far", sum.total);
  if (const std::optional<Interval>& count = result.count) {
    text += fmt::format("; projected {:.4g} (95%: {:.4g} to {:.4g})", count->value, count->low,
                        count->high);
  }
  return fmt::format("{}\n{}{}", text, shard_lines(result), worker_table(result));
}

class StatusCommand final : public Command {
 public:
  [[nodiscard]] Help help() const override {
    return {"status", "Show how far a count or an evolution is, from its files", R"(
  nqueens status 28.journal
  nqueens status 27-*.journal --json
  nqueens status run.checkpoint)"};
  }

  [[nodiscard]] OptionTable table() override {
    return {files("JOURNAL", "", journals_,
                  "Of one count, running or not; or one checkpoint of evolve"),
            check_.table()};
  }

 protected:
  Exit run(Console& console) override {
    if (journals_.size() == 1 && genetic::is_checkpoint(journals_[0])) {
      const SavedRun saved = read_checkpoint(journals_[0]);
      console.show([&] { return checkpoint_json(saved); }, [&] { return checkpoint_text(saved); });
      return Exit::done;
    }
    const StatusResult result = [&] {
      const Console::Unstoppable adding(console, "adding up the journals");
      return status(journals_, console.begin("units"));
    }();
    if (console.is_stopped()) return report_stop(console);
    if (report_if_wrong(console, result.sum)) return Exit::answer_is_no;
    check_.run(console, result.sum);
    console.show([&] { return check_.added_to(status_json(result)); },
                 [&] { return status_text(result, check_.text()); });
    return Exit::done;
  }

 private:
  std::vector<std::filesystem::path> journals_;
  CountCheckOption check_;
};

}  // namespace

std::unique_ptr<Command> status_command() { return std::make_unique<StatusCommand>(); }

}  // namespace nqueens::commands
