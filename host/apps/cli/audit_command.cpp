// nqueens audit: recounts a sample of a journal's records by another method.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/engines/table.hpp"
#include "host/io/values.hpp"
#include "host/support/json.hpp"
#include "nqueens/journal.hpp"

namespace nqueens::cli {
namespace {

struct AuditFlags {
  RawValue journal;
  RawValue sample;
  RawValue seed;
  RawValue time_limit;
  ResourceFlags resources;
  OutputFlags output;
};

std::string_view method_of(const AuditResult& result) {
  const std::optional<AuditInfo>& how = engine_info(result.engine).audit;
  return how ? how->method : "";
}

std::string as_json(const AuditResult& result) {
  Json disagreements = Json::array();
  for (const auto& [units, recorded, recounted] : result.disagreements) {
    disagreements.push_back({{"first_unit", units.first},
                             {"units", units.size},
                             {"recorded", to_string(recorded)},
                             {"recounted", to_string(recounted)}});
  }
  return json_line({{"rows", result.board.rows},
                    {"columns", result.board.columns},
                    {"queens", result.board.queens_wanted()},
                    {"engine", to_string(result.engine)},
                    {"method", method_of(result)},
                    {"seed", result.seed},
                    {"complete", result.complete},
                    {"records_checked", result.records_checked},
                    {"records_total", result.records_total},
                    {"units_checked", result.units_checked},
                    {"units_total", result.units_total},
                    {"solutions_checked", to_string(result.solutions_checked)},
                    {"disagreements", disagreements},
                    {"seconds", result.seconds}});
}

std::string as_text(const AuditResult& result) {
  std::string text;
  for (const auto& [units, recorded, recounted] : result.disagreements) {
    text += fmt::format("Units {} to {}: recorded {}, recounted {}\n", units.first,
                        units.first + units.size - 1, recorded, recounted);
  }
  std::string verdict = fmt::format("{} DISAGREE", result.disagreements.size());
  if (result.disagreements.empty())
    verdict = result.records_checked > 0 ? "all agree" : "none done";
  return text + fmt::format(
                    "Recounted {} of {} records by {}, with seed {}: {}\n"
                    "They cover {} of the journal's {} units ({:.3g}%), and {} solutions\n",
                    result.records_checked, result.records_total, method_of(result), result.seed,
                    verdict, result.units_checked, result.units_total,
                    100 * static_cast<double>(result.units_checked) /
                        static_cast<double>(result.units_total),
                    result.solutions_checked);
}

AuditResult audit_with_progress(const AuditFlags& flags) {
  if (!flags.journal) throw InputError("audit needs a journal: try 'nqueens audit FILE'");
  AuditOptions options{.resources = flags.resources.parse()};
  if (flags.sample) options.sample = parse_count("--sample", *flags.sample);
  if (flags.seed) options.seed = parse_count("--seed", *flags.seed);
  options.time_limit_seconds = parse_time_limit(flags.time_limit);
  Terminal terminal("records", flags.output.quiet);
  options.control = terminal.control();
  return audit(*flags.journal, options);
}

Exit run_audit(const AuditFlags& flags) {
  const AuditResult result = audit_with_progress(flags);
  print_result(flags.output.json ? as_json(result) : as_text(result));
  if (!result.disagreements.empty()) return Exit::answer_is_no;
  if (result.complete) return Exit::done;
  print_message("stopped before the end of the sample");
  return Exit::stopped;
}

}  // namespace

Command audit_command() {
  constexpr const char* kExamples = R"(
  nqueens audit 25.journal
  nqueens audit 25.journal --sample 300 --seed 7 --time-limit 2h)";
  Command command{"audit", "Recount some of a journal by another method", kExamples};
  const auto flags = std::make_shared<AuditFlags>();
  command.add_operand("JOURNAL", flags->journal, "Finished or not");
  command.add_option("--sample", "K", flags->sample, "Records to recount (default: 10)");
  command.add_option("--seed", "S", flags->seed, "Chooses them (default: a fresh one)");
  add_time_limit(command, flags->time_limit);
  flags->resources.add_to(command);
  flags->output.add_to(command);
  command.run = [flags] { return run_audit(*flags); };
  return command;
}

}  // namespace nqueens::cli
