// Where a random solution's queens are likely to stand, by the method of maximum entropy.
#pragma once

#include <stop_token>
#include <vector>

#include "host/smc/squares.hpp"

namespace nqueens::smc {

/// An open square's chance is the product of a factor for its row and one for each of its three
/// lines. The factor of a line that may stay free is the chance that it does.
struct Density {
  std::vector<float> of_step;
  std::vector<float> of_line;
};

/// Throws `Stopped`.
[[nodiscard]] Density fit_density(const Squares& squares, const std::stop_token& stop);

/// Sets `chances` to those of one step's squares.
void chances_in_row(const Squares& squares, const Density& density, int step,
                    std::vector<float>& chances);

}  // namespace nqueens::smc
