// Selects the GPUs for a run, starts them, and keeps only those that pass a check against the CPU.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// The approximate time to start a GPU and check it.
inline constexpr double kGpuStartSeconds = 1;

/// "GPU 0 (NVIDIA H100)".
[[nodiscard]] std::string label(const GpuInfo& gpu);

/// Whether the user asked for GPUs, so that the run must fail rather than fall back to the CPU.
[[nodiscard]] bool requires_gpus(const Resources& resources);

/// The devices for process `index` of `count` on one machine, dealt round-robin. With more
/// processes than devices, some processes share a device.
[[nodiscard]] std::vector<int> share_of_devices(const std::vector<int>& devices, int index,
                                                int count);

/// Starts one device and checks it. Throws `MachineError` to reject the device.
using GpuTrial = std::function<void(int device)>;

/// Probes the GPUs in parallel, one thread each, and sets `problem` on each that fails.
void probe_gpus(std::vector<GpuInfo>& gpus, const GpuTrial& probe);

/// The GPUs that `resources` names, or else all visible ones; none for the CPU back end. They are
/// not yet started.
[[nodiscard]] GpuList chosen_gpus(const Resources& resources);

/// The probed GPUs that have no problem. A note explains each GPU left out, and any fallback to the
/// CPU. Throws `MachineError` if a named GPU failed, or if GPUs are required and none is left.
[[nodiscard]] std::vector<GpuInfo> usable_gpus(const GpuList& probed, const Resources& resources,
                                               const Control& control = {});

/// Calls `chosen_gpus`, `probe_gpus` and `usable_gpus` in turn.
[[nodiscard]] std::vector<GpuInfo> trusted_gpus(const Resources& resources, const Control& control,
                                                const GpuTrial& probe);

/// Throws `MachineError` if there is no GPU, or one is refused.
void require_working_gpus(const GpuList& list);

}  // namespace nqueens
