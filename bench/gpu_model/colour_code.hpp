// What each step of the colour kernel costs, read from its machine code.
#pragma once

#include <map>

#include "bench/gpu_model/cost.hpp"

namespace gpu_model {

struct ColourCosts {
  std::map<int, Cost> steps;  ///< By the numbers of cuda/colour/steps.hpp.
  Cost tie;                   ///< Weighting entries by their whole orbits.
  Cost clear;                 ///< A trip of the loop that clears the table.
  Cost rest;                  ///< Every other instruction, which a warp runs once at most.
};

/// Throws if the code is not of the shape that the model expects.
[[nodiscard]] ColourCosts read_colour_costs(const Code& kernel);

}  // namespace gpu_model
