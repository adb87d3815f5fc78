// What is timed: each kind of work, and its sizes.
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

enum class Kind : std::uint8_t { count, fitness, generations };

enum class Scope : std::uint8_t {
  token,  ///< Just enough to show that the code works, for an emulated GPU.
  quick,
  full,
};

struct Work {
  std::string name;
  std::string title;
  Kind kind;
  bool runs_on_gpus;
  double due;  ///< Past this share of the bench's time, its larger sizes are left out.
  std::uint64_t twin_size;
  std::vector<std::uint64_t> quick_sizes;
  std::vector<std::uint64_t> sizes;
  std::function<std::unique_ptr<Job>(std::uint64_t size, Scope, std::stop_token)> make_job;

  [[nodiscard]] std::string_view size_name() const {
    return kind == Kind::generations ? "population" : "N";
  }
  [[nodiscard]] std::string size_text(std::uint64_t size) const {
    return kind == Kind::generations ? format_quantity(static_cast<double>(size))
                                     : std::to_string(size);
  }
  [[nodiscard]] std::string_view item_name() const {
    return kind == Kind::count ? "solutions" : "evaluations";
  }
};

[[nodiscard]] std::span<const Work> all_works();

}  // namespace nqueens::benchmarking
