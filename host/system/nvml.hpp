// NVIDIA's management library. It comes with the driver, so it is loaded at run time, and a machine
// without it just has no readings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "nqueens/machine.hpp"

namespace nqueens {

class Nvml {
 public:
  explicit Nvml(const char* library = "libnvidia-ml.so.1");
  Nvml(const Nvml&) = delete;
  Nvml& operator=(const Nvml&) = delete;
  ~Nvml();

  /// Puts the driver's own version before the CUDA version that the list has.
  void name_driver(GpuList& list) const;

  /// The energy that a card has used since its driver was loaded. NVML numbers the cards in its
  /// own way, so this takes the start of the card's UUID.
  [[nodiscard]] std::optional<double> joules(std::string_view uuid) const;

 private:
  /// Whether the function exists, and returned NVML_SUCCESS.
  template <class... Arguments>
  bool call(const char* function, Arguments... arguments) const;

  void* library_;
  bool has_started_;
};

}  // namespace nqueens
