// Chooses GPUs, starts them, and trusts only those that agree with the CPU.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "nqueens/machine.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// About what it takes to start a GPU and check it.
inline constexpr double kGpuStartSeconds = 1;

/// "GPU 0 (NVIDIA H100)".
[[nodiscard]] std::string label(const GpuInfo& gpu);

/// Whether the run must fail sooner than go to the CPU.
[[nodiscard]] bool insists_on_gpus(const Resources& resources);

/// For process `index` of `count` on one machine. With more processes than devices, some share one.
[[nodiscard]] std::vector<int> share_of_devices(const std::vector<int>& devices, int index,
                                                int count);

/// Starts one device and tries it out. It throws `MachineError` to refuse it.
using GpuTrial = std::function<void(int device)>;

/// Tries the GPUs side by side, each on a thread of its own, and sets `problem` where one fails.
void try_out(std::vector<GpuInfo>& gpus, const GpuTrial& trial);

/// The named GPUs, or else all; none for the CPU back end. They are not yet started.
[[nodiscard]] GpuList chosen_gpus(const Resources& resources);

/// Those that have no problem. A note says why any is left out, or why there is none; where
/// `resources` insists on them, that is an error.
[[nodiscard]] std::vector<GpuInfo> usable_gpus(const GpuList& tried, const Resources& resources,
                                               const Control& control = {});

/// Those three steps in turn.
[[nodiscard]] std::vector<GpuInfo> trusted_gpus(const Resources& resources, const Control& control,
                                                const GpuTrial& trial);

}  // namespace nqueens
