// sweep.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/sweep_flags.hpp"
#include "host/apps/cli/sweep_report.hpp"
#include "host/apps/python/bindings.hpp"
#include "host/apps/python/convert.hpp"
#include "host/apps/python/gil.hpp"
#include "host/apps/python/job.hpp"
#include "host/apps/python/keywords.hpp"
#include "host/support/timed_stop.hpp"

namespace nqueens::python {
namespace {

Json sweep_and_plot(SweepOptions options, bool wants_plots) {
  if (const std::optional<int> n = cli::size_without_solution(options.axes))
    throw InputError(fmt::format("N={} has no solution, so no run could find one", *n));
  const TimedStop stop(options.control.stop, options.time_limit_seconds);
  options.control.stop = stop.token();
  const SweepResult result = sweep(cli::SweepFlags::kDefaultSize, options);
  Json json = cli::sweep_json(result);
  json["table"] = result.complete ? cli::sweep_table(result) : "";
  json["pictures"] = Json::array();
  if (!result.complete || !wants_plots) return json;
  // Drawing counts pictures, not runs, and is quick.
  options.control.on_progress = {};
  for (const auto& picture : plot(result.csv, options.directory, options.control).pictures)
    json["pictures"].push_back(picture.native());
  json["complete"] = !stop.token().stop_requested();
  return json;
}

nb::object run_sweep(Job& job, const Keywords& keywords) {
  cli::Command command;
  cli::SweepFlags flags(command);
  cli::ResourceFlags resources;
  resources.add_to(command);
  set_flags(command, keywords);
  return to_python(without_gil([&] {
    SweepOptions options = flags.parse();
    options.resources = resources.parse();
    options.control = job.control();
    return sweep_and_plot(std::move(options), flags.wants_plots());
  }));
}

}  // namespace

void bind_sweep(nb::module_& module) { module.def("sweep", run_sweep); }

}  // namespace nqueens::python
