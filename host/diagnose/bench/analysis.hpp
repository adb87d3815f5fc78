// What a set of measurements shows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/bench.hpp"

namespace nqueens::benchmarking {

// These three are in order of first appearance.
[[nodiscard]] std::vector<std::string> works_of(const BenchResult& result);
[[nodiscard]] std::vector<std::string> places_of(const BenchResult& result, std::string_view work);
/// Those at which some place was timed, and the first at which none was.
[[nodiscard]] std::vector<std::uint64_t> sizes_of(const BenchResult& result, std::string_view work);

/// Null if there is none.
[[nodiscard]] const Measurement* find(const BenchResult& result, std::string_view work,
                                      std::uint64_t size, std::string_view place);
[[nodiscard]] const Timing* timing_at(const BenchResult& result, std::string_view work,
                                      std::uint64_t size, std::string_view place);
[[nodiscard]] const Timing* fastest(const BenchResult& result, std::string_view work,
                                    std::uint64_t size);

/// The place that stands for the whole CPU.
[[nodiscard]] std::string_view whole_cpu(const BenchResult& result);

/// Nothing unless both were timed.
[[nodiscard]] std::optional<double> speed_up(const BenchResult& result, const Measurement& of,
                                             std::string_view over_place);

/// The least size from which some GPUs beat the whole CPU, at every size where both were timed.
struct Crossing {
  std::string work;
  std::string place;
  std::optional<std::uint64_t> once_started;
  std::optional<std::uint64_t> with_start_up;  ///< For one job.
};

[[nodiscard]] std::vector<Crossing> crossings(const BenchResult& result);

}  // namespace nqueens::benchmarking
