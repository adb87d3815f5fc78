// Writes bench.csv: one row per measurement, each with its hardware and build.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <array>

#include "host/diagnose/bench/analysis.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/diagnose/bench/targets.hpp"
#include "host/io/csv_cell.hpp"

namespace nqueens::benchmarking {
namespace {

// clang-format off
constexpr std::array kColumns{
    "work", "size", "place", "seconds", "least_seconds", "most_seconds", "runs", "jobs_a_run",
    "items", "items_a_second", "speed_up_over_one_thread", "speed_up_over_cpu", "start_up_seconds",
    "transfer_seconds", "kernel_seconds", "why_untimed", "hardware", "threads", "simd", "version",
    "compiler", "cuda_architectures", "workers", "efficiency", "sampled", "noisy", "joules", "date",
    "host", "commit", "driver"};
// clang-format on

std::string json_cell(const Json& value) {
  if (value.is_string()) return text_cell(value.get<std::string>());
  if (value.is_number_float()) return fmt::format("{:.6g}", value.get<double>());
  return value.is_null() ? "" : value.dump();
}

std::string hardware_of(const BenchResult& result, const std::string& place) {
  if (!is_gpu_place(place)) return result.cpu.name;
  const int workers = workers_at(result, place);
  std::vector<std::string> names;
  for (const GpuInfo& gpu : result.gpus.gpus) {
    if (workers == 1 ? place == place_of(gpu) : gpu.problem.empty() && std::ssize(names) < workers)
      names.push_back(gpu.name);
  }
  return fmt::to_string(fmt::join(names, " + "));
}

}  // namespace

std::string csv(const BenchResult& result) {
  Json machine = machine_json(result);
  machine.update(
      {{"simd", result.cpu.simd_target},
       {"version", result.build.version},
       {"compiler", result.build.compiler},
       {"cuda_architectures", fmt::to_string(fmt::join(result.build.cuda_architectures, " "))}});
  std::string text = fmt::format("{}\n", fmt::join(kColumns, ","));
  for (const Measurement& row : result.measurements) {
    Json fields = machine;
    fields.update(measurement_json(result, row));
    fields["hardware"] = hardware_of(result, row.place);
    fields["threads"] = is_gpu_place(row.place) ? Json() : Json(workers_at(result, row.place));
    if (row.timing) fields["items"] = fmt::format("{:.0f}", row.timing->items);
    for (const char* column : kColumns) text += json_cell(fields[column]) + ',';
    text.back() = '\n';
  }
  return text;
}

}  // namespace nqueens::benchmarking
