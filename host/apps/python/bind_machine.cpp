// bench and devices.
#include <nlohmann/json.hpp>

#include "host/apps/cli/bench_flags.hpp"
#include "host/apps/python/bindings.hpp"
#include "host/apps/python/convert.hpp"
#include "host/apps/python/gil.hpp"
#include "host/apps/python/job.hpp"
#include "host/apps/python/keywords.hpp"
#include "host/diagnose/bench/files.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/system/describe.hpp"
#include "host/system/gpus.hpp"

namespace nqueens::python {
namespace {

nb::object run_bench(Job& job, const Keywords& keywords) {
  const auto flags = flags_from<cli::BenchFlags>(keywords);
  BenchOptions options = flags.parse();
  options.control = job.control();
  const BenchResult result = without_gil([&] {
    if (flags.directory) benchmarking::prepare_folder(*flags.directory);
    BenchResult timed = bench(options);
    if (flags.directory && !timed.measurements.empty())
      save_bench(timed, *flags.directory, options.control);
    return timed;
  });
  return nb::make_tuple(to_str(benchmarking::json(result)), to_str(benchmarking::table(result)));
}

nb::object run_devices(bool require_gpu) {
  const GpuList gpus = without_gil(check_gpus);
  if (require_gpu) require_working_gpus(gpus);
  return to_python(hardware_json(cpu_info(), gpus));
}

}  // namespace

void bind_machine(nb::module_& module) {
  module.def("bench", run_bench);
  module.def("devices", run_devices);
}

}  // namespace nqueens::python
