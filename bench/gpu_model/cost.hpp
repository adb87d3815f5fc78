// The cost model of an sm_90 multiprocessor. For a warp to run some code, the multiprocessor needs
// at least as many cycles as its busiest resource does. docs/performance.md has the rates.
#pragma once

#include "bench/gpu_model/sass.hpp"

namespace gpu_model {

inline constexpr double kWarpLanes = 32;

/// The cycles for which each resource is busy.
struct Cost {
  double issue = 0;
  double integer = 0;
  double multiply = 0;
  double bit_count = 0;
  double shared_memory = 0;

  /// The cycles of the busiest resource.
  [[nodiscard]] double cycles() const;
};

[[nodiscard]] Cost operator+(const Cost& a, const Cost& b);
[[nodiscard]] Cost operator*(const Cost& cost, double times);

/// Assumes that every instruction runs once, on all lanes, with no bank conflict.
[[nodiscard]] Cost cost_of(const Code& code);

// Print a table with a column for each resource.
void print_cost_heading(const char* unit);
void print_cost(const char* what, const Cost& cost);

}  // namespace gpu_model
