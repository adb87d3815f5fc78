// Turns units into the prefixes and triples that a search takes.
#pragma once

#include <cstdint>

#include "host/engines/colour/units.hpp"
#include "nqueens/detail/colour/triples.hpp"

namespace nqueens::colour {

/// Appends the tile's triples, and the lists of prefixes that they need. It skips triples that
/// symmetry, moments or an empty list rule out.
void add_tile(const Units& units, const Tile& tile, detail::TripleBatch& batch);

/// Keeps at most `max_prefixes` of one of the batch's lists, evenly spread. The result is a sample
/// of the work, small enough to check a device with.
void subsample(detail::TripleBatch& batch, detail::PrefixList& list, std::uint32_t max_prefixes);

/// Thins out every list of the batch.
void subsample(detail::TripleBatch& batch, std::uint32_t max_prefixes);

}  // namespace nqueens::colour
