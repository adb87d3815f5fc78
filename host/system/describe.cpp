#include "host/system/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace nqueens {
namespace {

constexpr double kBytesPerGibibyte = 1 << 30;

}  // namespace

std::string describe(const BuildInfo& build) {
  return fmt::format("nqueens {}, {}, {} {}", build.version, build.compiler,
                     build.cuda_architectures.empty() ? "without" : "CUDA for",
                     build.cuda_architectures.empty()
                         ? "CUDA"
                         : fmt::to_string(fmt::join(build.cuda_architectures, " ")));
}

std::string describe(const CpuInfo& cpu, const GpuList& list, std::string_view healthy_status) {
  std::string text = fmt::format("CPU: {}, {} thread{}, {}\n", cpu.name, cpu.threads,
                                 cpu.threads == 1 ? "" : "s", cpu.simd_target);
  for (const GpuInfo& gpu : list.gpus) {
    text +=
        fmt::format("GPU {}: {}, sm_{}, {} multiprocessors, {:.1f} GiB, {}\n", gpu.index, gpu.name,
                    gpu.architecture, gpu.multiprocessors,
                    static_cast<double>(gpu.memory_bytes) / kBytesPerGibibyte,
                    gpu.problem.empty() ? std::string(healthy_status) : "refused: " + gpu.problem);
  }
  if (list.gpus.empty()) text += fmt::format("No GPU: {}\n", list.why_none);
  if (!list.driver.empty()) text += fmt::format("Driver: {}\n", list.driver);
  return text;
}

Json build_json(const BuildInfo& build) {
  return {{"version", build.version},
          {"compiler", build.compiler},
          {"cuda_architectures", build.cuda_architectures},
          {"simd_targets", build.simd_targets}};
}

Json hardware_json(const CpuInfo& cpu, const GpuList& list) {
  Json gpus = Json::array();
  for (const GpuInfo& gpu : list.gpus) {
    gpus.push_back({{"index", gpu.index},
                    {"name", gpu.name},
                    {"architecture", gpu.architecture},
                    {"multiprocessors", gpu.multiprocessors},
                    {"memory_bytes", gpu.memory_bytes},
                    {"problem", null_if_empty(gpu.problem)}});
  }
  return {{"cpu", {{"name", cpu.name}, {"threads", cpu.threads}, {"simd", cpu.simd_target}}},
          {"gpus", gpus},
          {"driver", null_if_empty(list.driver)},
          {"why_no_gpu", null_if_empty(list.why_none)}};
}

}  // namespace nqueens
