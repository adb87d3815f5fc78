// Migration between the islands of a run.
#pragma once

#include <cstddef>
#include <span>

#include "nqueens/detail/genetic/populations.hpp"

namespace nqueens::genetic {

/// A copy of each island's best board replaces the worst board of the next island in its ring. Each
/// `ring_size` consecutive `islands` are one ring, and `stats` has an entry for each island.
void migrate(detail::Populations& populations, std::span<const detail::Index> islands,
             std::span<const detail::PopulationStats> stats, std::size_t ring_size);

}  // namespace nqueens::genetic
