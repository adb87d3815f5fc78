// Describes the plots of a bench, and of a comparison.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "host/diagnose/bench/analysis.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/diagnose/bench/workloads.hpp"

namespace nqueens::benchmarking {
namespace {

using plotting::Figure;
using plotting::Mark;
using plotting::Panel;
using plotting::Series;

constexpr const char* kMarksLegend =
    "Medians, and the range of the runs. A hollow point is scaled up from a sample.";

void add_tick(Panel& panel, double x, std::string label) {
  const auto after = std::ranges::lower_bound(panel.ticks, x, {}, &plotting::Tick::x);
  if (after == panel.ticks.end() || after->x != x) panel.ticks.insert(after, {x, std::move(label)});
}

Mark time_mark(const Timing& timing) {
  return {.y = timing.seconds,
          .low = timing.least_seconds,
          .high = timing.most_seconds,
          .is_hollow = timing.is_sampled()};
}

/// `amount` over the time.
Mark rate_mark(const Timing& timing, double amount) {
  return {.y = amount / timing.seconds,
          .low = amount / timing.most_seconds,
          .high = amount / timing.least_seconds,
          .is_hollow = timing.is_sampled()};
}

/// A curve against size. A size whose mark has no height is left out, as is an empty curve.
void add_curve(Panel& panel, Series series, const BenchResult& result, const Workload& workload,
               const std::function<Mark(std::uint64_t size)>& mark_at) {
  for (const std::uint64_t size : sizes_of(result, workload.name)) {
    Mark mark = mark_at(size);
    if (mark.y <= 0) continue;
    const auto value = static_cast<double>(size);
    mark.x = workload.is_logarithmic() ? std::log2(value + 1) : value;
    add_tick(panel, mark.x, Workload::size_text(size));
    series.marks.push_back(mark);
  }
  if (!series.marks.empty()) panel.series.push_back(std::move(series));
}

Panel panel_by_size(const Workload& workload, std::string y_label) {
  return {workload.title, std::string(workload.size_name()), std::move(y_label),
          plotting::Style::log_curves};
}

/// A curve for each target: its rate, or its speed-up over one thread.
Panel target_panel(const BenchResult& result, const Workload& workload, bool is_speed_up) {
  std::string rate = fmt::format("{} a second", workload.item_name);
  rate[0] = static_cast<char>(std::toupper(rate[0]));
  Panel panel = panel_by_size(workload, is_speed_up ? "Speed-up over one thread" : rate);
  const std::vector<std::string> places = places_of(result, workload.name);
  for (std::size_t pen = 0; pen < places.size(); ++pen) {
    const std::string& place = places[pen];
    if (is_duplicate_gpu(result.gpus, place) || (is_speed_up && place == kOneThread)) continue;
    const Series series{
        place == kAllThreads ? fmt::format("{} threads", result.threads) : place, {}, pen};
    add_curve(panel, series, result, workload, [&](std::uint64_t size) {
      const Timing* timing = timing_at(result, workload.name, size, place);
      const Timing* one = timing_at(result, workload.name, size, kOneThread);
      if (timing == nullptr || (is_speed_up && one == nullptr)) return Mark();
      Mark mark = rate_mark(*timing, is_speed_up ? one->seconds : timing->items);
      if (is_speed_up && one->is_sampled()) mark.is_hollow = true;
      return mark;
    });
  }
  return panel;
}

/// The least time on any target.
void add_fastest(Panel& panel, Series series, const BenchResult& result, const Workload& workload) {
  add_curve(panel, std::move(series), result, workload, [&](std::uint64_t size) {
    const Timing* timing = fastest(result, workload.name, size);
    return timing == nullptr ? Mark() : time_mark(*timing);
  });
}

Panel engine_panel(const BenchResult& result) {
  Panel panel{"A whole count, wherever each engine is fastest", "N", "Seconds",
              plotting::Style::log_curves};
  for (const Workload& workload : all_workloads()) {
    if (workload.kind == WorkloadKind::count)
      add_fastest(panel, {workload.name.substr(workload.name.find('-') + 1)}, result, workload);
  }
  return panel;
}

/// Speed-up against the number of threads or GPUs, with a curve for each size.
Panel scaling_panel(const BenchResult& result, const Workload& workload, bool on_gpus) {
  Panel panel{workload.title, on_gpus ? "GPUs" : "Threads", "Speed-up, and efficiency",
              plotting::Style::log_curves};
  for (const std::uint64_t size : sizes_of(result, workload.name)) {
    Series series{fmt::format("{}={}", workload.size_name(), Workload::size_text(size))};
    for (const Measurement& each : result.measurements) {
      if (each.work != workload.name || each.size != size || is_gpu_place(each.place) != on_gpus)
        continue;
      const std::optional<double> share = efficiency(result, each);
      if (!share || !each.timing) continue;
      const int workers = workers_at(result, each.place);
      Mark& mark = series.marks.emplace_back(
          rate_mark(*each.timing, *share * workers * each.timing->seconds));
      mark.x = std::log2(workers);
      if (workers > 1) mark.note = fmt::format("{:.0f}%", 100 * *share);
      add_tick(panel, mark.x, std::to_string(workers));
    }
    if (series.marks.size() > 1) panel.series.push_back(std::move(series));
  }
  return panel;
}

std::string machine_name(const BenchResult& result) {
  std::set<std::string> models;
  for (const GpuInfo& gpu : result.gpus.gpus) models.insert(gpu.name);
  return fmt::format("{} ({}); {}; nqueens {}, {}", result.cpu.name, result.cpu.simd_target,
                     models.empty() ? "no GPU" : fmt::to_string(fmt::join(models, ", ")),
                     result.build.version, result.build.compiler);
}

void add_panel(Figure& figure, Panel panel) {
  if (!panel.series.empty()) figure.panels.push_back(std::move(panel));
}

}  // namespace

std::vector<Figure> figures(const BenchResult& result) {
  constexpr std::array kTitles{"Counting solutions",     "Counting under other rules",
                               "Estimating and solving", "The fitness kernels alone",
                               "The genetic algorithm",  "Scaling"};
  const std::string subtitle = fmt::format("{}. {}", machine_name(result), kMarksLegend);
  std::vector<Figure> all;
  all.reserve(kTitles.size());
  for (std::size_t i = 0; i < kTitles.size(); ++i)
    all.push_back({std::string(kFigureNames.at(i)), kTitles.at(i), subtitle});
  for (const Workload& workload : all_workloads()) {
    Figure& figure = all.at(static_cast<std::size_t>(workload.kind));
    const bool is_major = workload.kind == WorkloadKind::count
                              ? workload.reach == Reach::gpus
                              : workload.kind == WorkloadKind::generations;
    if (is_major || workload.kind != WorkloadKind::count)
      add_panel(figure, target_panel(result, workload, false));
    if (is_major) add_panel(figure, target_panel(result, workload, true));
    if (!result.scaling) continue;
    for (const bool on_gpus : {false, true})
      add_panel(all.back(), scaling_panel(result, workload, on_gpus));
  }
  add_panel(all.front(), engine_panel(result));
  std::erase_if(all, [](const Figure& figure) { return figure.panels.empty(); });
  return all;
}

Figure comparison_figure(const Benches& benches) {
  Figure figure{"comparison", "Each bench, on its fastest target", kMarksLegend};
  for (const Workload& workload : all_workloads()) {
    Panel panel = panel_by_size(workload, "Seconds");
    for (std::size_t i = 0; i < benches.size(); ++i) {
      constexpr std::size_t kMaxNameBytes = 24;
      const std::string& name = benches[i].name;
      const std::string label = name.size() > kMaxNameBytes
                                    ? bench_label(i)
                                    : fmt::format("{}: {}", bench_label(i), name);
      add_fastest(panel, {label, {}, i}, benches[i].result, workload);
    }
    if (panel.series.size() > 1) figure.panels.push_back(std::move(panel));
  }
  return figure;
}

}  // namespace nqueens::benchmarking
