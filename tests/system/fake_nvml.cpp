// Stands in for NVIDIA's management library. Of its three cards, the first may not be used, and the
// last has no energy counter.
#include <array>
#include <cstdio>

namespace {

constexpr int kNotSupported = 3;
constexpr int kNoPermission = 4;
constexpr int kInsufficientSize = 7;

constexpr std::array kUuids{"GPU-00000000-0", "GPU-5c1f03ab-77aa", "GPU-22222222-2"};

int copy_text(const char* text, char* to, unsigned size, unsigned size_needed) {
  return size >= size_needed && std::snprintf(to, size, "%s", text) > 0 ? 0 : kInsufficientSize;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
extern "C" {
int nvmlInit_v2() { return 0; }
int nvmlShutdown() { return 0; }
int nvmlSystemGetDriverVersion(char* to, unsigned size) {
  return copy_text("580.65", to, size, 80);
}

int nvmlDeviceGetCount_v2(unsigned* cards) {
  *cards = kUuids.size();
  return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, const char** device) {
  *device = kUuids.at(index);
  return index == 0 ? kNoPermission : 0;
}

int nvmlDeviceGetUUID(const char* device, char* to, unsigned size) {
  return copy_text(device, to, size, 96);
}

int nvmlDeviceGetTotalEnergyConsumption(const char* device, unsigned long long* millijoules) {
  *millijoules = 12'500;
  return device == kUuids.back() ? kNotSupported : 0;
}
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
