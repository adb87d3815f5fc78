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
constexpr const char* kCell = "{:>14}{:>7}{:>8}{:>9}";
constexpr const char* kGpuRow = "{:>10}  {:<10}{:>10}{:>11}{:>10}{:>10}\n";

constexpr const char* kTargetRow = "{:>10}  {:<12}{:>8}{:>11}{:>12}{:>10}";

constexpr const char* kLegend = R"(
A time is the median for one job. ~ marks one scaled up from a sample, and ? one that stayed noisy.
Spread is half the range of the runs. Speed-up is over one thread for the CPU, and over all the
threads in use for GPUs. Every answer was checked.
)";

constexpr const char* kCopiesLegend =
    "On several GPUs, each takes a copy of a population, and the time is divided by their "
    "number.\n";

std::string cell(const BenchResult& result, const Measurement* measurement) {
  if (measurement == nullptr || !measurement->timing)
    return fmt::format("{:>38}", measurement == nullptr ? "" : measurement->why_untimed);
  const Timing& timing = *measurement->timing;
  const std::string_view base = is_gpu_place(measurement->place) ? whole_cpu(result) : kOneThread;
  const std::optional<double> gain =
      measurement->place == base ? std::nullopt : speed_up(result, *measurement, base);
  return fmt::format(kCell, time_text(timing), fmt::format("{:.0f}%", 100 * timing.spread()),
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
  for (const std::string& place : places) text += fmt::format("  {:-^36}", ' ' + place + ' ');
  text += fmt::format("\n{:>10}", workload.size_name());
  for (const std::string& place : places)
    text += fmt::format(kCell, "time", "spread", "rate", place == kOneThread ? "" : "speed-up");
  end_line(text);
  for (const std::uint64_t size : sizes_of(result, workload.name)) {
    text += fmt::format("{:>10}", Workload::size_text(size));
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
      rows += fmt::format(kGpuRow, Workload::size_text(size), place,
                          format_time(timing->gpu->start_up), format_time(timing->gpu->transfers),
                          format_time(timing->gpu->kernels), time_text(*timing));
    }
  }
  if (rows.empty()) return rows;
  return fmt::format(kGpuRow, workload.size_name(), "", "start-up", "transfers", "kernels",
                     "time") +
         rows;
}

/// Empty unless the bench is of scaling, or could read an energy counter.
std::string efficiencies(const BenchResult& result, const Workload& workload) {
  std::string rows;
  for (const Measurement& each : result.measurements) {
    if (each.work != workload.name || !each.timing) continue;
    const std::optional<double> joules = each.timing->joules;
    if (!result.scaling && !joules) continue;
    const std::optional<double> share = efficiency(result, each);
    rows += fmt::format(kTargetRow, Workload::size_text(each.size), each.place,
                        workers_at(result, each.place), time_text(*each.timing),
                        share ? fmt::format("{:.0f}%", 100 * *share) : "",
                        joules ? format_quantity(*joules) : "-");
    end_line(rows);
  }
  if (rows.empty()) return rows;
  return fmt::format(kTargetRow, workload.size_name(), "", "workers", "time", "efficiency",
                     "joules") +
         '\n' + rows;
}

std::string break_even_text(const Workload& workload, const BreakEven& break_even) {
  const auto from = [&](const std::optional<std::uint64_t>& size) {
    return size ? fmt::format("from {}={}", workload.size_name(), Workload::size_text(*size))
                : "at no size timed";
  };
  std::string text = fmt::format("On {}, faster than the CPU {}", break_even.place,
                                 from(break_even.without_start_up));
  // Nobody runs only one scoring or generation, so start-up is charged only to counts.
  if (workload.kind <= WorkloadKind::other_rules && break_even.without_start_up)
    text += fmt::format("; with start-up, {}", from(break_even.with_start_up));
  return text + ".\n";
}

}  // namespace

std::string time_text(const Timing& timing) {
  return fmt::format("{}{}{}", timing.is_sampled() ? "~" : "", format_time(timing.seconds),
                     timing.is_noisy() ? "?" : "");
}

std::string heading(const BenchResult& result) {
  std::string text =
      fmt::format("{}\n{}", describe(result.build), describe(result.cpu, result.gpus, "in use"));
  if (result.date.empty()) return text;
  return fmt::format("{}Run: {} on {}, {}, {}B; commit {}; threads in use: {}\n", text, result.date,
                     result.host, result.os,
                     format_quantity(static_cast<double>(result.memory_bytes)),
                     result.build.revision, result.threads);
}

std::string table(const BenchResult& result) {
  std::string text = heading(result);
  const std::vector<BreakEven> all_break_evens = break_evens(result);
  for (const Workload& workload : all_workloads()) {
    const std::vector<std::string> places = places_of(result, workload.name);
    if (places.empty()) continue;
    text += fmt::format("\n{} (rate: {} a second)\n", workload.title, workload.item_name);
    for (std::size_t first = 0; first < places.size(); first += kTargetsPerBlock) {
      text += table_block(
          result, workload,
          std::span(places).subspan(first, std::min(kTargetsPerBlock, places.size() - first)));
    }
    text += efficiencies(result, workload) + gpu_times(result, workload);
    for (const BreakEven& break_even : all_break_evens) {
      if (break_even.work == workload.name) text += break_even_text(workload, break_even);
    }
  }
  text += kLegend;
  if (std::ranges::count(result.measurements, kAllGpus, &Measurement::place) > 0)
    text += kCopiesLegend;
  return result.complete ? text : text + "The bench was stopped before its end.\n";
}

}  // namespace nqueens::benchmarking
