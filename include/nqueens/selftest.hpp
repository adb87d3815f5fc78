// Checks that this build gives known answers on this machine's CPU and GPUs.
#pragma once

#include <string>
#include <vector>

#include "nqueens/run.hpp"

namespace nqueens {

struct SelftestCheck {
  std::string place{};  ///< Where it ran: "CPU", or for example "GPU 0 (NVIDIA H100)".
  std::string name{};
  std::string failure{};  ///< Empty if it passed.
};

struct SelftestResult {
  bool complete = false;
  std::vector<SelftestCheck> checks{};
  std::string why_no_gpu{};  ///< Empty if a GPU was tested.
  double seconds = 0;
};

/// Checks known answers on every engine and back end, which takes seconds. A wrong answer is
/// reported in the result, not thrown. Throws `InputError`, or `MachineError` if the resources
/// require a GPU and there is none.
[[nodiscard]] SelftestResult selftest(const Resources& resources = {}, const Control& control = {});

}  // namespace nqueens
