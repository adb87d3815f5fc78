// Writes bench.csv: one row per measurement, each with its hardware and build.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "host/diagnose/bench/analysis.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/diagnose/bench/targets.hpp"
#include "host/io/csv_cell.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr const char* kHeader =
    "work,size,place,seconds,least_seconds,most_seconds,runs,jobs_a_run,items,items_a_second,"
    "speed_up_over_one_thread,speed_up_over_cpu,start_up_seconds,transfer_seconds,kernel_seconds,"
    "why_untimed,hardware,threads,simd,version,compiler,cuda_architectures\n";

std::string number_cell(std::optional<double> value) {
  return value ? fmt::format("{:.6g}", *value) : "";
}

std::string timing_cells(const BenchResult& result, const Measurement& row) {
  if (!row.timing) return ",,,,,,,,,,,";
  const Timing& timing = *row.timing;
  return fmt::format("{:.6g},{:.6g},{:.6g},{},{:.6g},{:.0f},{:.6g},{},{},{}", timing.seconds,
                     timing.least_seconds, timing.most_seconds, timing.runs, timing.jobs_a_run,
                     timing.items, timing.items_a_second(),
                     number_cell(speed_up(result, row, kOneThread)),
                     number_cell(speed_up(result, row, whole_cpu(result))),
                     timing.gpu ? fmt::format("{:.6g},{:.6g},{:.6g}", timing.gpu->start_up,
                                              timing.gpu->transfers, timing.gpu->kernels)
                                : ",,");
}

std::string hardware_of(const BenchResult& result, const std::string& place) {
  if (!is_gpu_place(place)) return result.cpu.name;
  std::vector<std::string> names;
  for (const GpuInfo& gpu : result.gpus.gpus) {
    if (place == place_of(gpu) || (place == kAllGpus && gpu.problem.empty()))
      names.push_back(gpu.name);
  }
  return fmt::to_string(fmt::join(names, " + "));
}

}  // namespace

std::string csv(const BenchResult& result) {
  const std::string build =
      fmt::format("{},{},{},{}", text_cell(result.cpu.simd_target), text_cell(result.build.version),
                  text_cell(result.build.compiler),
                  text_cell(fmt::to_string(fmt::join(result.build.cuda_architectures, " "))));
  std::string text = kHeader;
  for (const Measurement& row : result.measurements) {
    const int threads = row.place == kOneThread ? 1 : result.cpu.threads;
    text += fmt::format("{},{},{},{},{},{},{},{}\n", text_cell(row.work), row.size,
                        text_cell(row.place), timing_cells(result, row), text_cell(row.why_untimed),
                        text_cell(hardware_of(result, row.place)),
                        is_gpu_place(row.place) ? "" : std::to_string(threads), build);
  }
  return text;
}

}  // namespace nqueens::benchmarking
