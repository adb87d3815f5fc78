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

constexpr std::size_t kPlacesAbreast = 3;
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

std::string band(const BenchResult& result, const Work& work, std::span<const std::string> places) {
  std::string text(10, ' ');
  for (const std::string& place : places) text += fmt::format("  {:-^32}", ' ' + place + ' ');
  text += fmt::format("\n{:>10}", work.size_name());
  for (const std::string& place : places)
    text += fmt::format(kCell, "time", "spread", "rate", place == kOneThread ? "" : "speed-up");
  end_line(text);
  for (const std::uint64_t size : sizes_of(result, work.name)) {
    text += fmt::format("{:>10}", work.size_text(size));
    for (const std::string& place : places)
      text += cell(result, find(result, work.name, size, place));
    end_line(text);
  }
  return text;
}

std::string gpu_times(const BenchResult& result, const Work& work) {
  std::string rows;
  for (const std::string& place : places_of(result, work.name)) {
    for (const std::uint64_t size : sizes_of(result, work.name)) {
      const Timing* timing = timing_at(result, work.name, size, place);
      if (timing == nullptr || !timing->gpu) continue;
      rows += fmt::format(kGpuRow, work.size_text(size), place, format_time(timing->gpu->start_up),
                          format_time(timing->gpu->transfers), format_time(timing->gpu->kernels),
                          time_text(*timing));
    }
  }
  if (rows.empty()) return rows;
  return fmt::format(kGpuRow, work.size_name(), "", "start-up", "transfers", "kernels", "time") +
         rows;
}

std::string verdict(const Work& work, const Crossing& crossing) {
  const auto from = [&](const std::optional<std::uint64_t>& size) {
    return size ? fmt::format("from {}={}", work.size_name(), work.size_text(*size))
                : "at no size timed";
  };
  std::string text =
      fmt::format("On {}, faster than the CPU {}", crossing.place, from(crossing.once_started));
  // One scoring or generation is nobody's whole job, so start-up is not set against it.
  if (work.kind == Kind::count && crossing.once_started)
    text += fmt::format("; with start-up, {}", from(crossing.with_start_up));
  return text + ".\n";
}

}  // namespace

std::string heading(const BenchResult& result) {
  return fmt::format("{}\n{}", describe(result.build), describe(result.cpu, result.gpus, "in use"));
}

std::string table(const BenchResult& result) {
  std::string text = heading(result);
  const std::vector<Crossing> all_crossings = crossings(result);
  for (const Work& work : all_works()) {
    const std::vector<std::string> places = places_of(result, work.name);
    if (places.empty()) continue;
    text += fmt::format("\n{} (rate: {} a second)\n", work.title, work.item_name());
    for (std::size_t first = 0; first < places.size(); first += kPlacesAbreast) {
      text +=
          band(result, work,
               std::span(places).subspan(first, std::min(kPlacesAbreast, places.size() - first)));
    }
    text += gpu_times(result, work);
    for (const Crossing& crossing : all_crossings) {
      if (crossing.work == work.name) text += verdict(work, crossing);
    }
  }
  text += fmt::format("\n{}", kLegend);
  if (std::ranges::count(result.measurements, kAllGpus, &Measurement::place) > 0)
    text += kCopiesLegend;
  return result.complete ? text : text + "The bench was stopped before its end.\n";
}

}  // namespace nqueens::benchmarking
