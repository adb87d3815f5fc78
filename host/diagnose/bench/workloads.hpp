// The workloads that bench times, and their sizes: a count by each engine, the two fitness methods,
// and whole generations.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "host/diagnose/bench/job.hpp"
#include "host/support/numbers.hpp"

namespace nqueens::benchmarking {

/// Each kind has one figure, and figures.cpp relies on this order.
enum class WorkloadKind : std::uint8_t { count, fitness, generations };

enum class JobScale : std::uint8_t {
  minimal,  ///< Just enough to show that the code works, for an emulated GPU.
  quick,
  full,
};

struct Workload {
  std::string name;
  std::string title;
  WorkloadKind kind;
  bool runs_on_gpus;
  /// Once this fraction of the bench's time has passed, only the first size is still timed.
  double cutoff_fraction;
  /// The only size at which a second GPU of the same model is timed.
  std::uint64_t duplicate_gpu_size;
  std::vector<std::uint64_t> quick_sizes;
  std::vector<std::uint64_t> sizes;
  std::function<std::unique_ptr<Job>(std::uint64_t size, JobScale, std::stop_token)> make_job;

  [[nodiscard]] std::string_view size_name() const {
    return kind == WorkloadKind::generations ? "population" : "N";
  }
  [[nodiscard]] std::string size_text(std::uint64_t size) const {
    return kind == WorkloadKind::generations ? format_quantity(static_cast<double>(size))
                                             : std::to_string(size);
  }
  [[nodiscard]] std::string_view item_name() const {
    return kind == WorkloadKind::count ? "solutions" : "evaluations";
  }
};

[[nodiscard]] std::span<const Workload> all_workloads();

}  // namespace nqueens::benchmarking
