// The cycles that an sm_90 multiprocessor needs for a warp to run some code: at least as many as
// its busiest resource does.
#pragma once

#include "bench/gpu_model/sass.hpp"

namespace gpu_model {

inline constexpr double kWarpLanes = 32;

/// Cycles of each resource.
struct Cost {
  double issue = 0;
  double integer = 0;
  double multiply = 0;
  double bit_count = 0;
  double shared_memory = 0;

  [[nodiscard]] double cycles() const;
};

[[nodiscard]] Cost operator+(const Cost& a, const Cost& b);
[[nodiscard]] Cost operator*(const Cost& cost, double times);

/// Every instruction is taken to run on all lanes, with no bank conflict.
[[nodiscard]] Cost cost_of(const Code& code);

void print_cost_heading(const char* unit);
void print_cost(const char* what, const Cost& cost);

}  // namespace gpu_model
