// The colour engine's entry points. docs/internals/colour.md describes the method.
#pragma once

#include <memory>

#include "host/engines/engine_info.hpp"

namespace nqueens::colour {

/// The numbering that a new count takes: 2 for an empty board of even N, and otherwise 1.
[[nodiscard]] int latest_numbering(const Board& board);

[[nodiscard]] std::uint64_t number_of_units(const Board& board, int numbering);

[[nodiscard]] std::unique_ptr<CountEngine> make_engine(const Board& board,
                                                       const CountOptions& options, int numbering);

/// An engine whose units add up to the count of these `units`. If the options ask for GPUs, it
/// takes the flipped `Route`. Otherwise it is the independent recount.
[[nodiscard]] std::unique_ptr<CountEngine> make_audit(const Board& board, UnitRange units,
                                                      const CountOptions& options, int numbering);

/// Counts each unit in four passes with half the table, so that it searches different trees. N must
/// be at least 4.
[[nodiscard]] std::unique_ptr<CountEngine> make_cross_check(const Board& board, Backend backend,
                                                            const CountOptions& options);

}  // namespace nqueens::colour
