// The ways to make the heat map of a `checked` board.
#pragma once

#include <cstdint>
#include <optional>

#include "host/smc/run.hpp"
#include "nqueens/sample.hpp"

namespace nqueens::heat {

/// For a board that fits masks. Its result has only `counts`. It gives up, and is not complete,
/// after a stop or as soon as it is likely to take over `seconds`.
[[nodiscard]] HeatmapResult tally_units(const Board& board, int threads,
                                        std::optional<double> seconds, const Control& control);

/// Its result has only `shares` and `errors`, unless it shows that there is no solution. Throws
/// `Stopped`.
[[nodiscard]] HeatmapResult estimate_shares(const Board& board, std::uint64_t seed, int threads,
                                            smc::Allowance& time);

}  // namespace nqueens::heat
