// Predicts the time and the result of a count from a short sample of it.
#pragma once

#include <cstdint>
#include <optional>

#include "nqueens/count.hpp"
#include "nqueens/interval.hpp"

namespace nqueens {

/// The options of the count to be estimated. The time limit is that of the estimate itself.
struct EstimateOptions {
  Engine engine = Engine::automatic;
  double time_limit_seconds = 10;
  std::optional<int> depth{};
  std::optional<std::uint64_t> memory{};
  Resources resources{};
  Control control{};  ///< Progress is reported in hundredths of the time limit.
};

struct EstimateResult {
  /// False if too few units were counted within the time limit. An unknown interval is then zero.
  bool complete = false;
  Interval seconds{};
  Interval count{};
  Engine engine = Engine::backtrack;
  Backend backend = Backend::cpu;
  /// The board's units are too large to sample, so the time is scaled up from a smaller board's.
  bool extrapolated = false;
  std::uint64_t units_sampled = 0;
};

/// Estimates how long `count` would take on this machine, and its total.
/// Throws `InputError` or `MachineError`.
[[nodiscard]] EstimateResult estimate(int n, const EstimateOptions& options = {});
[[nodiscard]] EstimateResult estimate(const Board& board, const EstimateOptions& options = {});

}  // namespace nqueens
