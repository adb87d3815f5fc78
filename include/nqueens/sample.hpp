// Statistics of a board's solutions: a random sample of them, and how many use each square. Both
// run on the CPU only, and throw `InputError` or `MachineError`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/board.hpp"
#include "nqueens/run.hpp"

namespace nqueens {

/// A sample's solutions, times the board's rows or 32 if that is more, may be at most this.
inline constexpr std::uint64_t kMaxSampledRows = 100'000'000;
inline constexpr int kMaxHeatmapSide = 1000;

struct SampleOptions {
  std::uint64_t count = 1;
  /// By default, a random one. A seed gives the same sample on any number of threads.
  std::optional<std::uint64_t> seed{};
  std::optional<double> time_limit_seconds{};
  Resources resources{};
  Control control{};
};

enum class SampleOutcome : std::uint8_t {
  sampled,
  impossible,  ///< It is proved that there is no solution.
  none_found,  ///< There may be solutions, but ten seconds found none.
  stopped,     ///< The sample may be smaller, or less even, than was asked for.
};

struct SampleResult {
  SampleOutcome outcome = SampleOutcome::stopped;
  /// One solution after another: each row's column, or `kNoQueen`. They have been verified.
  std::vector<int> columns{};
  /// Each solution was drawn independently, and every one was equally likely.
  bool exact = false;
  /// Otherwise they were resampled from weighted solutions that were worth this many such draws.
  std::optional<double> effective_size{};
  std::uint64_t seed = 0;
  double seconds = 0;
};

/// For a board of up to `kMaxSearchSide`. It is exact if at most 20 rows have no fixed queen and no
/// side is over 32, or if the solutions are few.
[[nodiscard]] SampleResult sample(const Board& board, const SampleOptions& options = {});

enum class HeatmapMethod : std::uint8_t {
  automatic,  ///< Exact if that fits the time limit. With none, also for an empty board up to N=18.
  exact,
  estimate,
};

/// "auto", "exact" or "estimate".
[[nodiscard]] std::string_view to_string(HeatmapMethod method);

struct HeatmapOptions {
  HeatmapMethod method = HeatmapMethod::automatic;
  std::optional<std::uint64_t> seed{};  ///< For an estimate; by default, a random one.
  /// An estimate takes all of it; by default, 10 s.
  std::optional<double> time_limit_seconds{};
  Resources resources{};
  Control control{};
};

/// Each vector has an entry for each square, row by row.
struct HeatmapResult {
  bool complete = false;  ///< If not, the vectors are empty.
  bool exact = false;
  int rows = 0;
  int columns = 0;
  std::vector<double>
      shares{};  ///< Of the solutions, which use the square. They are 0 if there is none.
  std::vector<double> errors{};         ///< If it is not exact: the standard error of each share.
  std::vector<std::uint64_t> counts{};  ///< If it is exact.
  std::uint64_t solutions = 0;          ///< Likewise.
  double seconds = 0;
};

[[nodiscard]] HeatmapResult heatmap(const Board& board, const HeatmapOptions& options = {});

/// A complete heat map as a picture, 3.5 inches wide. Rows and columns are numbered from `base`.
[[nodiscard]] std::string heatmap_as_svg(const HeatmapResult& map, int base = 0);

}  // namespace nqueens
