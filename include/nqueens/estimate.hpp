#pragma once

#include <cstdint>
#include <optional>

#include "nqueens/count.hpp"
#include "nqueens/interval.hpp"

namespace nqueens {

/// Those of the count to be estimated, and how long the estimate may take.
struct EstimateOptions {
  Engine engine = Engine::automatic;
  double time_limit_seconds = 10;
  std::optional<int> depth{};
  std::optional<std::uint64_t> memory{};
  Resources resources{};
  Control control{};  ///< Its units are hundredths of the time limit.
};

struct EstimateResult {
  /// False if too few units were counted in the time. An interval that is unknown is then zero.
  bool complete = false;
  Interval seconds{};
  Interval count{};
  Engine engine = Engine::backtrack;
  Backend backend = Backend::cpu;
  /// The board's units are too large to sample, so the time is scaled up from a smaller board's.
  bool extrapolated = false;
  std::uint64_t units_sampled = 0;
};

/// How long `count` would take on this machine, and what it would come to.
/// Throws `InputError` or `MachineError`.
[[nodiscard]] EstimateResult estimate(int n, const EstimateOptions& options = {});
[[nodiscard]] EstimateResult estimate(const Board& board, const EstimateOptions& options = {});

}  // namespace nqueens
