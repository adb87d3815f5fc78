#include "host/commands/search.hpp"

#include <nlohmann/json.hpp>

namespace nqueens::commands {

OptionTable SolveRequest::table() {
  using enum SolveMethod;
  return {board.table(),
          option("--method", options.method,
                 one_of<SolveMethod>({automatic, backtrack, local, construct}),
                 "backtrack gives the first, local a random one, construct a formula's"),
          option("--seed", options.seed, whole("S"),
                 "For local, which it implies. Some solutions are far likelier than others: see "
                 "sample (default: 42)"),
          time_limit_option(options.time_limit_seconds), resource_options(options.resources)};
}

Json solve_json(const SolveResult& result) {
  return {{"solved", result.outcome == SolveOutcome::solved},
          {"complete", result.outcome != SolveOutcome::stopped},
          {"method", to_string(result.method)},
          {"seed", or_null(result.seed)},
          {"seconds", result.seconds}};
}

OptionTable ListRequest::table() {
  return {
      board.table(),
      flag("--unique", options.unique, "Only the least of each class under the board's symmetries"),
      option("--limit", options.limit, whole("K"), "Only the first so many"),
      time_limit_option(options.time_limit_seconds), resource_options(options.resources)};
}

OptionTable SampleRequest::table() {
  return {board.table(),
          option("--count", options.count, whole("K"), "Solutions to draw, with replacement"),
          option("--seed", options.seed, whole("S"),
                 "The same seed gives the same sample (default: random)"),
          time_limit_option(options.time_limit_seconds), resource_options(options.resources)};
}

Json sample_json(const SampleResult& result) {
  return {{"complete",
           result.outcome == SampleOutcome::sampled || result.outcome == SampleOutcome::impossible},
          {"exact", result.exact},
          {"effective_size", or_null(result.effective_size)},
          {"seed", result.seed},
          {"seconds", result.seconds}};
}

OptionTable HeatmapRequest::table() {
  using enum HeatmapMethod;
  return {board.table(),
          option("--method", options.method, one_of<HeatmapMethod>({automatic, exact, estimate}),
                 "auto is exact if that is quick"),
          option("--seed", options.seed, whole("S"), "For an estimate (default: random)"),
          option("--time-limit", options.time_limit_seconds, duration(),
                 "How long an estimate takes (default: 10 s)"),
          resource_options(options.resources)};
}

}  // namespace nqueens::commands
