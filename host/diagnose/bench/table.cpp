// Formats a bench's result as the text table: a section for each workload.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "host/diagnose/bench/analysis.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/diagnose/bench/workloads.hpp"
#include "host/support/numbers.hpp"
#include "host/system/describe.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr std::size_t kTargetsPerBlock = 3;
constexpr const char* kCell = "{:>10}{:>7}{:>8}{:>9}";
constexpr const char* kGpuRow = "{:>10}  {:<10}{:>10}{:>11}{:>10}{:>10}\n";

constexpr const char* kLegend =
    "A time is the median for one count, scoring or generation, and ~ marks one scaled up from a\n"
    "sample. Spread is half the range of the runs. Speed-up is over one thread for the CPU, and "
    "over\n"
    "the whole CPU for GPUs. Every answer was checked.\n";

constexpr const char* kCopiesLegend =
    "On all GPUs, each card takes a copy of a population, and the time is divided by their "
    "number.\n";

std::string time_text(const Timing& timing) {
  return fmt::format("{}{}", timing.jobs_a_run < 1 ? "~" : "", format_time(timing.seconds));
}

std::string cell(const BenchResult& result, const Measurement* measurement) {
  if (measurement == nullptr || !measurement->timing)
    return fmt::format("{:>34}", measurement == nullptr ? "" : measurement->why_untimed);
  const Timing& timing = *measurement->timing;
  const std::string_view base = is_gpu_place(measurement->place) ? whole_cpu(result) : kOneThread;
  const std::optional<double> gain =
      measurement->place == base ? std::nullopt : speed_up(result, *measurement, base);
  const double spread = (timing.most_seconds - timing.least_seconds) / 2 / timing.seconds;
  return fmt::format(kCell, time_text(timing), fmt::format("{:.0f}%", 100 * spread),
                     format_quantity(timing.items_a_second()), gain ? format_ratio(*gain) : "");
}

void end_line(std::string& text) {
  text.erase(text.find_last_not_of(' ') + 1);
  text += '\n';
}

/// One block of a section: a row for each size, with these targets side by side.
std::string table_block(const BenchResult& result, const Workload& workload,
                        std::span<const std::string> places) {
  std::string text(10, ' ');
  for (const std::string& place : places) text += fmt::format("  {:-^32}", ' ' + place + ' ');
  text += fmt::format("\n{:>10}", workload.size_name());
  for (const std::string& place : places)
    text += fmt::format(kCell, "time", "spread", "rate", place == kOneThread ? "" : "speed-up");
  end_line(text);
  for (const std::uint64_t size : sizes_of(result, workload.name)) {
    text += fmt::format("{:>10}", workload.size_text(size));
    for (const std::string& place : places)
      text += cell(result, find(result, workload.name, size, place));
    end_line(text);
  }
  return text;
}

std::string gpu_times(const BenchResult& result, const Workload& workload) {
  std::string rows;
  for (const std::string& place : places_of(result, workload.name)) {
    for (const std::uint64_t size : sizes_of(result, workload.name)) {
      const Timing* timing = timing_at(result, workload.name, size, place);
      if (timing == nullptr || !timing->gpu) continue;
      rows += fmt::format(kGpuRow, workload.size_text(size), place,
                          format_time(timing->gpu->start_up), format_time(timing->gpu->transfers),
                          format_time(timing->gpu->kernels), time_text(*timing));
    }
  }
  if (rows.empty()) return rows;
  return fmt::format(kGpuRow, workload.size_name(), "", "start-up", "transfers", "kernels",
                     "time") +
         rows;
}

std::string break_even_text(const Workload& workload, const BreakEven& break_even) {
  const auto from = [&](const std::optional<std::uint64_t>& size) {
    return size ? fmt::format("from {}={}", workload.size_name(), workload.size_text(*size))
                : "at no size timed";
  };
  std::string text = fmt::format("On {}, faster than the CPU {}", break_even.place,
                                 from(break_even.without_start_up));
  // Nobody runs only one scoring or generation, so start-up is charged only to counts.
  if (workload.kind == WorkloadKind::count && break_even.without_start_up)
    text += fmt::format("; with start-up, {}", from(break_even.with_start_up));
  return text + ".\n";
}

}  // namespace

std::string heading(const BenchResult& result) {
  return fmt::format("{}\n{}", describe(result.build), describe(result.cpu, result.gpus, "in use"));
}

std::string table(const BenchResult& result) {
  std::string text = heading(result);
  const std::vector<BreakEven> all_break_evens = break_evens(result);
  for (const Workload& workload : all_workloads()) {
    const std::vector<std::string> places = places_of(result, workload.name);
    if (places.empty()) continue;
    text += fmt::format("\n{} (rate: {} a second)\n", workload.title, workload.item_name());
    for (std::size_t first = 0; first < places.size(); first += kTargetsPerBlock) {
      text += table_block(
          result, workload,
          std::span(places).subspan(first, std::min(kTargetsPerBlock, places.size() - first)));
    }
    text += gpu_times(result, workload);
    for (const BreakEven& break_even : all_break_evens) {
      if (break_even.work == workload.name) text += break_even_text(workload, break_even);
    }
  }
  text += fmt::format("\n{}", kLegend);
  if (std::ranges::count(result.measurements, kAllGpus, &Measurement::place) > 0)
    text += kCopiesLegend;
  return result.complete ? text : text + "The bench was stopped before its end.\n";
}

}  // namespace nqueens::benchmarking
