// Look-ups in a bench's measurements, and what follows from them: speed-ups and break-even sizes.
// As in `Measurement`, `work` is a workload's name and `place` is a target's name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "nqueens/bench.hpp"

namespace nqueens::benchmarking {

// These three lists are in order of first appearance.
[[nodiscard]] std::vector<std::string> workloads_of(const BenchResult& result);
[[nodiscard]] std::vector<std::string> places_of(const BenchResult& result, std::string_view work);
/// Of the trailing sizes that no target timed, only the first is kept, for the table to say why.
[[nodiscard]] std::vector<std::uint64_t> sizes_of(const BenchResult& result, std::string_view work);

// These three return null if there is no match.
[[nodiscard]] const Measurement* find(const BenchResult& result, std::string_view work,
                                      std::uint64_t size, std::string_view place);
[[nodiscard]] const Timing* timing_at(const BenchResult& result, std::string_view work,
                                      std::uint64_t size, std::string_view place);
[[nodiscard]] const Timing* fastest(const BenchResult& result, std::string_view work,
                                    std::uint64_t size);

/// The target that uses the whole CPU: "all threads", or "one thread" if it uses only one.
[[nodiscard]] std::string_view whole_cpu(const BenchResult& result);

/// How many times faster `of` is than the same job on `over_place`. Nothing unless both were timed.
[[nodiscard]] std::optional<double> speed_up(const BenchResult& result, const Measurement& of,
                                             std::string_view over_place);

/// The target's threads or GPUs.
[[nodiscard]] int workers_at(const BenchResult& result, std::string_view place);

/// The speed-up over one thread, or over the first GPU, for each of the target's workers.
[[nodiscard]] std::optional<double> efficiency(const BenchResult& result, const Measurement& of);

/// The smallest size from which a GPU target beats the whole CPU at every size that both timed.
/// There is none if it loses at the largest.
struct BreakEven {
  std::string work;
  std::string place;
  std::optional<std::uint64_t> without_start_up;
  std::optional<std::uint64_t> with_start_up;  ///< With the whole start-up charged to one job.
};

[[nodiscard]] std::vector<BreakEven> break_evens(const BenchResult& result);

}  // namespace nqueens::benchmarking
