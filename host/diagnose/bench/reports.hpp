// Formats a bench's result as a table, CSV, plots or JSON, and compares results.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/plot/figure.hpp"
#include "host/support/json.hpp"
#include "nqueens/bench.hpp"

namespace nqueens::benchmarking {

/// The first key of the JSON.
inline constexpr const char* kFormatKey = "nqueens_bench";

/// The names that `figures` may have, so that their files can be checked before the bench runs.
inline constexpr std::array<std::string_view, 6> kFigureNames{
    "counting", "other_rules", "solutions", "fitness", "generations", "efficiency"};

/// The build, the CPU, the GPUs and the occasion, a line each.
[[nodiscard]] std::string heading(const BenchResult& result);

/// With ~ before it if it is from a sample, and ? after it if it is noisy.
[[nodiscard]] std::string time_text(const Timing& timing);

[[nodiscard]] std::string table(const BenchResult& result);
[[nodiscard]] std::string csv(const BenchResult& result);
[[nodiscard]] std::vector<plotting::Figure> figures(const BenchResult& result);

[[nodiscard]] Json machine_json(const BenchResult& result);
[[nodiscard]] Json measurement_json(const BenchResult& result, const Measurement& row);
[[nodiscard]] Json to_json(const BenchResult& result);
/// The text of bench.json.
[[nodiscard]] std::string json(const BenchResult& result);
/// Throws `InputError`. `name` is the file's name, for the message.
[[nodiscard]] BenchResult parse_json(std::string_view text, std::string_view name);

struct NamedBench {
  std::string name;
  BenchResult result;
};

using Benches = std::vector<NamedBench>;

/// "A" to "Z", and then "27" and so on.
[[nodiscard]] std::string bench_label(std::size_t index);

// These compare each later bench with the first. The first two throw `InputError` if one has no
// timed job in common with it.
[[nodiscard]] std::string comparison_table(const Benches& benches);
[[nodiscard]] Json comparison_json(const Benches& benches);
[[nodiscard]] plotting::Figure comparison_figure(const Benches& benches);

}  // namespace nqueens::benchmarking
