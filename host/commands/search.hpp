// The options of `solve`, `list`, `sample` and `heatmap`. The program prints their results, and
// Python makes arrays.
#pragma once

#include "host/commands/board_options.hpp"
#include "host/commands/option.hpp"
#include "host/support/json.hpp"
#include "nqueens/count.hpp"
#include "nqueens/sample.hpp"
#include "nqueens/solve.hpp"

namespace nqueens::commands {

struct SolveRequest {
  [[nodiscard]] OptionTable table();

  BoardOptions board{"solve", kMaxBoardSide};
  SolveOptions options;
};

/// All but the solution, which may be a billion numbers.
[[nodiscard]] Json solve_json(const SolveResult& result);

struct ListRequest {
  [[nodiscard]] OptionTable table();

  BoardOptions board{"list", kMaxCountSize};
  ListOptions options;
};

struct SampleRequest {
  [[nodiscard]] OptionTable table();

  BoardOptions board{"sample", kMaxSearchSide};
  SampleOptions options;
};

/// All but the solutions.
[[nodiscard]] Json sample_json(const SampleResult& result);

struct HeatmapRequest {
  [[nodiscard]] OptionTable table();

  BoardOptions board{"heatmap", kMaxHeatmapSide};
  HeatmapOptions options;
};

inline constexpr const char* kNoHeatmap =
    "stopped before the end, or too few solutions were found to estimate from; give a longer "
    "--time-limit";

}  // namespace nqueens::commands
