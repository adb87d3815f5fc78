#include <nlohmann/json.hpp>

#include <memory>

#include "host/cli/commands.hpp"
#include "host/cli/flags.hpp"
#include "host/cli/output.hpp"
#include "host/formats/json.hpp"
#include "host/machine/describe.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::cli {
namespace {

constexpr const char* kExamples = R"(
  nqueens devices
  nqueens devices --json)";

}  // namespace

Command devices_command() {
  Command command{"devices", "Show the CPU and GPUs, or why there is no GPU", kExamples};
  const auto flags = std::make_shared<OutputFlags>();
  flags->add_to(command);
  command.run = [flags] {
    const GpuList gpus = check_gpus();
    print_result(flags->json ? json_line(hardware_json(cpu_info(), gpus))
                             : describe(cpu_info(), gpus, "agrees with the CPU"));
    return Exit::done;
  };
  return command;
}

}  // namespace nqueens::cli
