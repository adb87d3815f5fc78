#include "cuda/runtime/devices.hpp"

#include <cuda_runtime.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "cuda/runtime/status.hpp"

namespace nqueens::cuda {
namespace {

GpuInfo describe(int index) {
  GpuInfo gpu;
  gpu.index = index;
  cudaDeviceProp properties{};
  if (const cudaError_t status = cudaGetDeviceProperties(&properties, index);
      status != cudaSuccess) {
    gpu.name = "unknown";
    gpu.problem = explain(status);
    return gpu;
  }
  gpu.name = static_cast<const char*>(properties.name);
  gpu.architecture = (10 * properties.major) + properties.minor;
  gpu.multiprocessors = properties.multiProcessorCount;
  gpu.memory_bytes = properties.totalGlobalMem;
  const std::span uuid(reinterpret_cast<const unsigned char*>(properties.uuid.bytes), 4);
  gpu.uuid = fmt::format("GPU-{:02x}", fmt::join(uuid, ""));
  return gpu;
}

}  // namespace

GpuList visible_gpus() {
  GpuList list;
  if (const int version = driver_version(); version != 0)
    list.driver = fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status != cudaSuccess || count == 0) {
    list.why_none = explain(status == cudaSuccess ? cudaErrorNoDevice : status);
    list.has_unusable_driver = status != cudaSuccess && status != cudaErrorNoDevice &&
                               status != cudaErrorStubLibrary && driver_version() != 0;
    return list;
  }
  for (int index = 0; index < count; ++index) list.gpus.push_back(describe(index));
  return list;
}

double free_gpu_bytes(int device) {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaSetDevice(device), "start the GPU");
  check(cudaMemGetInfo(&free, &total), "query the GPU");
  return static_cast<double>(free);
}

std::vector<std::string> built_architectures() { return {NQUEENS_CUDA_ARCHITECTURES}; }

}  // namespace nqueens::cuda
