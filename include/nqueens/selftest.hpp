#pragma once

#include <string>
#include <vector>

#include "nqueens/run.hpp"

namespace nqueens {

struct SelftestCheck {
  std::string place{};  ///< "CPU", or such as "GPU 0 (NVIDIA H100)".
  std::string name{};
  std::string failure{};  ///< Empty if it passed.
};

struct SelftestResult {
  bool complete = false;
  std::vector<SelftestCheck> checks{};
  std::string why_no_gpu{};  ///< Empty if one was tested.
  double seconds = 0;
};

/// Checks known answers on every engine and back end, in seconds. A wrong answer is no exception.
/// Throws `InputError`, or `MachineError` if the resources insist on a GPU and there is none.
[[nodiscard]] SelftestResult selftest(const Resources& resources = {}, const Control& control = {});

}  // namespace nqueens
