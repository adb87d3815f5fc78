// Estimates a board's number of solutions, and the time that counting them would take.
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
  Resources resources{};
  Control control{};  ///< Progress is reported in hundredths of the time limit.
  /// Also plan a run on this many devices. A device is one GPU, or this CPU with the threads in
  /// use.
  std::optional<int> workers{};
  /// Spend all the time on the number of solutions. That is implied for a board over 32 a side,
  /// unless it is narrow, or an `engine` or `workers` is given.
  bool count_only = false;
  std::optional<std::uint64_t> seed{};  ///< By default, a random one.
};

inline constexpr int kMaxWorkers = 1'000'000;

/// What a count on several devices would need.
struct RunForecast {
  int workers = 1;
  Interval seconds{};
  std::optional<double> memory_bytes{};      ///< This process's peak while sampling.
  std::optional<double> gpu_memory_bytes{};  ///< The most that was in use on a GPU, likewise.
  double journal_bytes = 0;                  ///< The count also keeps a copy in memory.
};

struct EstimateResult {
  /// False if too little was sampled within the time limit. An unknown interval is then zero.
  bool complete = false;
  Interval seconds{};
  Interval count{};  ///< Infinite if it is beyond a double, from N=200 or so.
  Engine engine = Engine::backtrack;
  Backend backend = Backend::cpu;
  std::uint64_t units_sampled = 0;
  std::optional<RunForecast> forecast{};  ///< If `workers` was given.
  Interval log_count{};   ///< Natural logarithms. Those of no solution are minus infinity.
  bool is_timed = false;  ///< Whether `seconds`, `engine` and `units_sampled` are known.
  /// The independent populations behind `count`, if it is by sequential Monte Carlo.
  std::uint64_t populations = 0;
  std::uint64_t seed = 0;
};

/// How far a count is from an estimate that shares nothing with the engines.
struct CountCheck {
  Interval estimate{};
  double relative_difference = 0;  ///< The count over the estimate, less 1.
  double standard_errors = 0;      ///< A right count is within 4, all but once in 10,000 times.
};

/// Returns nothing if too little was sampled. `count_only` is implied.
[[nodiscard]] std::optional<CountCheck> check_by_estimate(const Board& board, Uint128 count,
                                                          const EstimateOptions& options = {});

/// Estimates the total for a board of up to `kMaxSearchSide`, and how long `count` would take here.
/// Throws `InputError` or `MachineError`.
[[nodiscard]] EstimateResult estimate(int n, const EstimateOptions& options = {});
[[nodiscard]] EstimateResult estimate(const Board& board, const EstimateOptions& options = {});

}  // namespace nqueens
