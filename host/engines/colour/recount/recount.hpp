// Counts colour units again on the CPU, following docs/colour-units.md. It shares no code with the
// engine, and it counts a colour's placements in another way: see placements.hpp.
#pragma once

#include <memory>

#include "host/engines/count_engine.hpp"

namespace nqueens::colour {

/// An engine whose units add up to the count of the colour engine's `units`.
[[nodiscard]] std::unique_ptr<CountEngine> make_recount(const Board& board, UnitRange units,
                                                        const CountOptions& options);

}  // namespace nqueens::colour
