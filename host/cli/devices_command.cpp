#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "host/cli/commands.hpp"
#include "host/cli/flags.hpp"
#include "host/cli/output.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kExamples = R"(
  nqueens devices
  nqueens devices --json)";

constexpr double kBytesPerGibibyte = 1 << 30;

std::string as_text(const CpuInfo& cpu, const GpuList& list) {
  std::string text = fmt::format("CPU: {}, {} thread{}, {}\n", cpu.name, cpu.threads,
                                 cpu.threads == 1 ? "" : "s", cpu.simd_target);
  for (const GpuInfo& gpu : list.gpus) {
    text += fmt::format("GPU {}: {}, sm_{}, {} multiprocessors, {:.1f} GiB, {}\n", gpu.index,
                        gpu.name, gpu.architecture, gpu.multiprocessors,
                        static_cast<double>(gpu.memory_bytes) / kBytesPerGibibyte,
                        gpu.problem.empty() ? "agrees with the CPU" : "refused: " + gpu.problem);
  }
  if (list.gpus.empty()) text += fmt::format("No GPU: {}\n", list.why_none);
  return text;
}

Json null_if_empty(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string as_json(const CpuInfo& cpu, const GpuList& list) {
  Json gpus = Json::array();
  for (const GpuInfo& gpu : list.gpus) {
    gpus.push_back({{"index", gpu.index},
                    {"name", gpu.name},
                    {"architecture", gpu.architecture},
                    {"multiprocessors", gpu.multiprocessors},
                    {"memory_bytes", gpu.memory_bytes},
                    {"problem", null_if_empty(gpu.problem)}});
  }
  const Json json{
      {"cpu", {{"name", cpu.name}, {"threads", cpu.threads}, {"simd", cpu.simd_target}}},
      {"gpus", gpus},
      {"why_no_gpu", null_if_empty(list.why_none)}};
  return json_line(json);
}

}  // namespace

Command devices_command() {
  Command command{"devices", "Show the CPU and GPUs, or why there is no GPU", kExamples};
  const auto flags = std::make_shared<OutputFlags>();
  flags->add_to(command);
  command.run = [flags] {
    print_result((flags->json ? as_json : as_text)(cpu_info(), check_gpus()));
    return Exit::done;
  };
  return command;
}

}  // namespace nqueens::cli
