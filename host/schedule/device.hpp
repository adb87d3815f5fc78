// The GPU or CPU thread that a worker counts on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "host/system/gpus.hpp"
#include "host/system/origin.hpp"

namespace nqueens {

/// Workers on one device may share a fault, so a recheck goes to another device if there is one.
struct Device {
  enum class Kind : std::uint8_t {
    cpu,
    gpu,
    cpu_checker,  ///< A CPU thread that only rechecks the batches of a run's only GPU.
  };

  std::string name;
  Kind kind = Kind::cpu;
  std::string uuid{};              ///< A GPU's. Under Slurm, every job's card may be "GPU 0".
  std::optional<Origin> origin{};  ///< Set if the device belongs to another process.
  double seconds_at_work = 0;      ///< Before its first record arrived, if it joined a run late.

  [[nodiscard]] bool is(const Device& other) const {
    return name == other.name && uuid == other.uuid && origin == other.origin;
  }
};

/// A scheduler numbers its devices from 0, as they are added.
using DeviceId = std::size_t;

[[nodiscard]] inline Device device_of(const GpuInfo& gpu) {
  return {label(gpu), Device::Kind::gpu, gpu.uuid};
}

}  // namespace nqueens
