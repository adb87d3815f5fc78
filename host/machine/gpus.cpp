#include "host/machine/gpus.hpp"

#include <fmt/format.h>

#include <future>
#include <utility>

#include "cuda/runtime/devices.hpp"
#include "host/count/backtrack/gpu_check.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// A GPU that fails comes back with its `problem` set, and no counters.
Gpu start_one(const GpuInfo& info) {
  Gpu gpu{info, {}};
  if (!info.problem.empty()) return gpu;
  try {
    for (auto& counter : gpu.counters) {
      counter = cuda::make_shape_counter(info.index);
      backtrack::check_against_cpu(*counter);
    }
  } catch (const MachineError& error) {
    gpu.info.problem = error.what();
    gpu.counters = {};
  }
  return gpu;
}

/// Each takes a good part of a second, so they start side by side.
template <class Start>
auto on_own_threads(const std::vector<GpuInfo>& gpus, Start start) {
  using Result = decltype(start(gpus.front()));
  std::vector<std::future<Result>> threads;
  threads.reserve(gpus.size());
  for (const GpuInfo& gpu : gpus) threads.push_back(std::async(std::launch::async, start, gpu));
  std::vector<Result> results;
  results.reserve(gpus.size());
  for (auto& thread : threads) results.push_back(thread.get());
  return results;
}

std::vector<GpuInfo> pick(const GpuList& visible, const std::vector<int>& named) {
  if (named.empty()) return visible.gpus;
  std::vector<std::string> labels;
  labels.reserve(visible.gpus.size());
  for (const GpuInfo& gpu : visible.gpus) labels.push_back(label(gpu));

  std::vector<GpuInfo> picked;
  for (const int index : named) {
    if (index < 0 || std::cmp_greater_equal(index, visible.gpus.size())) {
      throw InputError(
          visible.gpus.empty()
              ? fmt::format("there is no device {}, nor any other: {}", index, visible.why_none)
              : fmt::format("there is no device {}; this machine has {}", index,
                            fmt::join(labels, ", ")));
    }
    picked.push_back(visible.gpus[index]);
  }
  return picked;
}

void note(const Control& control, const std::string& text) {
  if (control.on_note) control.on_note(text);
}

}  // namespace

std::string label(const GpuInfo& gpu) { return fmt::format("GPU {} ({})", gpu.index, gpu.name); }

bool insists_on_gpus(const Resources& resources) {
  return resources.backend == Backend::cuda || !resources.devices.empty();
}

std::vector<Gpu> start_gpus(const Resources& resources, const Control& control) {
  const GpuList visible = cuda::visible_gpus();
  if (visible.gpus.empty() && resources.backend == Backend::cuda) {
    throw MachineError("cannot run on a GPU: " + visible.why_none);
  }
  std::vector<Gpu> usable;
  std::vector<std::string> refusals;
  for (Gpu& gpu : on_own_threads(pick(visible, resources.devices), start_one)) {
    if (gpu.info.problem.empty()) {
      usable.push_back(std::move(gpu));
    } else {
      refusals.push_back(fmt::format("{} is refused: {}", label(gpu.info), gpu.info.problem));
    }
  }
  const bool lost_a_named_one = !resources.devices.empty() && !refusals.empty();
  if (lost_a_named_one || (usable.empty() && insists_on_gpus(resources))) {
    throw MachineError(fmt::format("{}", fmt::join(refusals, "\n")));
  }
  for (const std::string& refusal : refusals) note(control, refusal);
  if (usable.empty()) {
    note(control,
         "using the CPU: " + (visible.gpus.empty() ? visible.why_none : "no GPU passed its check"));
  }
  return usable;
}

GpuList check_gpus() {
  GpuList list = cuda::visible_gpus();
  list.gpus = on_own_threads(list.gpus, [](const GpuInfo& gpu) { return start_one(gpu).info; });
  return list;
}

}  // namespace nqueens
