// What each step of the colour kernel costs, read from its machine code.
#pragma once

#include <map>

#include "bench/gpu_model/cost.hpp"

namespace gpu_model {

struct ColourCosts {
  std::map<int, Cost> steps;  ///< By the step numbers of cuda/colour/steps.hpp.
  Cost tie;                   ///< The extra loops that weight an entry by its whole orbit.
  Cost clear;                 ///< One trip of the loop that clears the table.
  Cost rest;                  ///< All other instructions, which a warp runs at most once.
};

/// Throws if the code is not of the shape that the model expects.
[[nodiscard]] ColourCosts read_colour_costs(const Code& kernel);

}  // namespace gpu_model
