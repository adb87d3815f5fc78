// The workloads that bench times, and their sizes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "host/diagnose/bench/job.hpp"
#include "host/support/numbers.hpp"
#include "nqueens/bench.hpp"

namespace nqueens::benchmarking {

/// Each kind has one figure, and figures.cpp relies on this order.
enum class WorkloadKind : std::uint8_t { count, other_rules, solutions, fitness, generations };

/// The most that a workload can use. It is timed on the lesser ones too.
enum class Reach : std::uint8_t { one_thread, threads, gpus };

enum class JobScale : std::uint8_t {
  minimal,  ///< Just enough to show that the code works, for an emulated GPU.
  quick,
  full,
};

using Sizes = std::vector<std::uint64_t>;

struct SizeRule {
  std::uint64_t least = 4;
  std::uint64_t most = 0;
  /// Whether a board of this size has solutions, which there is work in finding.
  bool (*has_work)(std::uint64_t size) = nullptr;

  [[nodiscard]] bool takes(std::uint64_t size) const {
    return size >= least && size <= most && (has_work == nullptr || has_work(size));
  }
};

struct Workload {
  std::string name;
  std::string title;
  WorkloadKind kind;
  Reach reach;
  std::string_view item_name;
  SizeRule size_rule;
  Sizes quick_sizes;
  Sizes sizes;  ///< Empty if it is never timed, but stored results may have rows for it.
  std::function<std::unique_ptr<Job>(std::uint64_t size, JobScale, std::stop_token)> make_job;
  double time_share = 1;  ///< Its part of the bench's time, relative to the others'.
  /// The CPU times a larger size only if that was asked for.
  std::uint64_t largest_usual_on_cpu = std::numeric_limits<std::uint64_t>::max();

  /// The size for scaling, and for a second GPU of the same model.
  [[nodiscard]] std::uint64_t large_size() const {
    return kind == WorkloadKind::generations ? 1'000'000 : quick_sizes.back();
  }
  [[nodiscard]] bool is_logarithmic() const { return size_rule.most > 64; }
  [[nodiscard]] std::string_view size_name() const {
    return kind == WorkloadKind::generations ? "population" : "N";
  }
  [[nodiscard]] static std::string size_text(std::uint64_t size) {
    return size % 1000 == 0 ? format_quantity(static_cast<double>(size)) : std::to_string(size);
  }
};

[[nodiscard]] std::span<const Workload> all_workloads();

struct ChosenWorkload {
  const Workload* workload;
  Sizes sizes;  ///< Rising.
};

/// Throws `InputError` if the options name a job or a size that cannot be timed.
[[nodiscard]] std::vector<ChosenWorkload> choose_workloads(const BenchOptions& options);

}  // namespace nqueens::benchmarking
