// nqueens selftest: checks known answers, and prints a line for each check.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/output.hpp"
#include "host/apps/cli/terminal.hpp"
#include "host/support/json.hpp"
#include "nqueens/selftest.hpp"

namespace nqueens::cli {
namespace {

struct SelftestFlags {
  ResourceFlags resources;
  OutputFlags output;
};

std::size_t failures_in(const SelftestResult& result) {
  return std::ranges::count_if(result.checks,
                               [](const SelftestCheck& check) { return !check.failure.empty(); });
}

std::string as_text(const SelftestResult& result) {
  std::string text;
  for (const auto& [place, name, failure] : result.checks) {
    text += failure.empty() ? fmt::format("ok      {}: {}\n", place, name)
                            : fmt::format("FAILED  {}: {}: {}\n", place, name, failure);
  }
  if (!result.why_no_gpu.empty()) text += fmt::format("No GPU: {}\n", result.why_no_gpu);
  const std::size_t failures = failures_in(result);
  return text + fmt::format("{} of {} checks {}{}\n",
                            failures > 0 ? failures : result.checks.size(), result.checks.size(),
                            failures > 0 ? "failed" : "passed",
                            result.complete ? "" : ", before it was stopped");
}

std::string as_json(const SelftestResult& result) {
  Json checks = Json::array();
  for (const auto& [place, name, failure] : result.checks) {
    checks.push_back(
        {{"place", place}, {"name", name}, {"failure", failure.empty() ? Json() : Json(failure)}});
  }
  return json_line({{"passed", result.complete && failures_in(result) == 0},
                    {"complete", result.complete},
                    {"checks", checks},
                    {"why_no_gpu", result.why_no_gpu.empty() ? Json() : Json(result.why_no_gpu)},
                    {"seconds", result.seconds}});
}

Exit run_selftest(const SelftestFlags& flags) {
  Terminal terminal("checks", flags.output.quiet);
  const SelftestResult result = selftest(flags.resources.parse(), terminal.control());
  terminal.erase_progress();
  print_result(flags.output.json ? as_json(result) : as_text(result));
  if (failures_in(result) > 0) return Exit::answer_is_no;
  return result.complete ? Exit::done : Exit::stopped;
}

}  // namespace

Command selftest_command() {
  constexpr const char* kExamples = R"(
  nqueens selftest
  nqueens selftest --backend cuda --json)";
  Command command{"selftest", "Check known answers on every engine and back end", kExamples};
  const auto flags = std::make_shared<SelftestFlags>();
  flags->resources.add_to(command);
  flags->output.add_to(command);
  command.run = [flags] { return run_selftest(*flags); };
  return command;
}

}  // namespace nqueens::cli
