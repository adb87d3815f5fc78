// How the backtrack engine uses the symmetries of an empty torus of odd side N.
//
// Besides turning and reflecting it, one may shift it, multiply both coordinates by a number prime
// to N, or shear it so that its directions of attack change places. The first few rows are filled
// one at a time. After each, positions that any such map makes alike are merged, and their weights
// are added.
//
// If N has a factor of 5 or 3, those rows are evenly spaced round the torus, since far more maps
// then keep them.
#pragma once

#include "host/engines/backtrack/openings.hpp"

namespace nqueens::backtrack {

[[nodiscard]] Openings torus_openings(const Board& board);

}  // namespace nqueens::backtrack
