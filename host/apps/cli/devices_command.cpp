// nqueens devices: shows the CPU, and checks and shows each GPU.
#include <nlohmann/json.hpp>

#include <memory>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/flags.hpp"
#include "host/apps/cli/output.hpp"
#include "host/support/json.hpp"
#include "host/system/describe.hpp"
#include "host/system/gpus.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::cli {
namespace {

struct DevicesFlags {
  bool require_gpu = false;
  OutputFlags output;
};

}  // namespace

Command devices_command() {
  constexpr const char* kExamples = R"(
  nqueens devices
  nqueens devices --json
  nqueens devices --require-gpu)";
  Command command{"devices", "Show the CPU and GPUs, or why there is no GPU", kExamples};
  const auto flags = std::make_shared<DevicesFlags>();
  command.add_flag("--require-gpu", flags->require_gpu,
                   "Exit 4 if there is no GPU, or one is refused");
  flags->output.add_to(command);
  command.run = [flags] {
    const GpuList gpus = check_gpus();
    print_result(flags->output.json ? json_line(hardware_json(cpu_info(), gpus))
                                    : describe(cpu_info(), gpus, "agrees with the CPU"));
    if (flags->require_gpu) require_working_gpus(gpus);
    return Exit::done;
  };
  return command;
}

}  // namespace nqueens::cli
