// The calls' types and buffer sizes are those of NVIDIA's NVML API Reference.
#include "host/system/nvml.hpp"

#include <dlfcn.h>

#include <array>

namespace nqueens {
namespace {

using NvmlDevice = struct NvmlDeviceState*;

/// It holds a driver's version, of up to 80 characters, or a UUID, of up to 96.
constexpr unsigned kNvmlTextSize = 96;

}  // namespace

template <class... Arguments>
bool Nvml::call(const char* function, Arguments... arguments) const {
  void* const address = library_ == nullptr ? nullptr : dlsym(library_, function);
  return address != nullptr && reinterpret_cast<int (*)(Arguments...)>(address)(arguments...) == 0;
}

// The library stays loaded, since it may have threads of its own.
Nvml::Nvml(const char* library)
    : library_(dlopen(library, RTLD_LAZY)), has_started_(call("nvmlInit_v2")) {}

Nvml::~Nvml() {
  if (has_started_) call("nvmlShutdown");
}

void Nvml::name_driver(GpuList& list) const {
  std::array<char, kNvmlTextSize> version{};
  if (has_started_ && call("nvmlSystemGetDriverVersion", version.data(), kNvmlTextSize))
    list.driver = version.data() + (list.driver.empty() ? "" : ", " + list.driver);
}

std::optional<double> Nvml::joules(std::string_view uuid) const {
  unsigned cards = 0;
  if (!has_started_ || uuid.empty() || !call("nvmlDeviceGetCount_v2", &cards)) return std::nullopt;
  for (unsigned index = 0; index < cards; ++index) {
    NvmlDevice device = nullptr;
    std::array<char, kNvmlTextSize> own{};
    unsigned long long millijoules = 0;
    // The count includes any card that this process may not use.
    if (call("nvmlDeviceGetHandleByIndex_v2", index, &device) &&
        call("nvmlDeviceGetUUID", device, own.data(), kNvmlTextSize) &&
        std::string_view(own.data()).starts_with(uuid) &&
        call("nvmlDeviceGetTotalEnergyConsumption", device, &millijoules))
      return static_cast<double>(millijoules) / 1000;
  }
  return std::nullopt;
}

}  // namespace nqueens
