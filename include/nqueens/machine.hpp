// Describes this build, and the CPU and GPUs of this machine.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nqueens {

struct BuildInfo {
  std::string version;
  std::vector<std::string> cuda_architectures;  ///< Empty in a build without CUDA.
  std::vector<std::string> simd_targets;
  std::string compiler{};
  /// The git commit, with "-dirty" if the source differed from it; or "unknown".
  std::string revision{};
};

[[nodiscard]] BuildInfo build_info();

struct CpuInfo {
  std::string name;
  int threads = 0;  ///< The hardware threads that this process may use.
  std::string simd_target;
};

[[nodiscard]] CpuInfo cpu_info();

struct GpuInfo {
  int index = 0;
  std::string name;
  int architecture = 0;  ///< 90 for sm_90.
  int multiprocessors = 0;
  std::uint64_t memory_bytes = 0;
  std::string problem;  ///< Why the GPU cannot be used; empty if it can.
  std::string uuid{};   ///< Its first 8 digits as nvidia-smi shows them, such as "GPU-5c1f03ab".
};

struct GpuList {
  std::vector<GpuInfo> gpus;
  std::string why_none;  ///< The cause and the remedy, when `gpus` is empty.
  /// Whether `gpus` is empty only because the driver that is installed cannot be used.
  bool has_unusable_driver = false;
  std::string driver{};  ///< "580.65.06, CUDA 13.0", or as much of that as is known.
};

/// Starts each visible GPU and checks its answers against the CPU's.
[[nodiscard]] GpuList check_gpus();

}  // namespace nqueens
