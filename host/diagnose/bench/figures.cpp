#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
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

double x_of(const Work& work, std::uint64_t size) {
  const auto value = static_cast<double>(size);
  if (work.kind == Kind::count) return value;
  return work.kind == Kind::fitness ? std::log2(value) : std::log10(value);
}

void add_ticks(Panel& panel, const BenchResult& result, const Work& work) {
  for (const std::uint64_t size : sizes_of(result, work.name)) {
    const double x = x_of(work, size);
    if (fastest(result, work.name, size) == nullptr ||
        std::ranges::count(panel.ticks, x, &plotting::Tick::x) > 0)
      continue;
    panel.ticks.push_back({x, work.size_text(size)});
  }
  std::ranges::sort(panel.ticks, {}, &plotting::Tick::x);
}

/// `scale(size, timing)` over a time is the height of its mark. Where that is 0 there is none.
template <class Scale>
Panel by_place(const BenchResult& result, const Work& work, std::string y_label, Scale scale) {
  Panel panel{work.title, std::string(work.size_name()), std::move(y_label),
              plotting::Style::log_curves};
  add_ticks(panel, result, work);
  for (const std::string& place : places_of(result, work.name)) {
    if (is_twin(result.gpus, place)) continue;
    Series& series = panel.series.emplace_back(
        Series{place == kAllThreads ? fmt::format("{} threads", result.cpu.threads) : place});
    for (const std::uint64_t size : sizes_of(result, work.name)) {
      const Timing* timing = timing_at(result, work.name, size, place);
      const double top = timing == nullptr ? 0 : scale(size, *timing);
      if (timing == nullptr || top <= 0) continue;
      series.marks.push_back({x_of(work, size), top / timing->seconds, top / timing->most_seconds,
                              top / timing->least_seconds});
    }
  }
  return panel;
}

Panel rates(const BenchResult& result, const Work& work) {
  return by_place(result, work,
                  work.kind == Kind::count ? "Solutions a second" : "Evaluations a second",
                  [](std::uint64_t /*size*/, const Timing& timing) { return timing.items; });
}

Panel speed_ups(const BenchResult& result, const Work& work) {
  Panel panel = by_place(result, work, "Speed-up over one thread",
                         [&](std::uint64_t size, const Timing& /*timing*/) {
                           const Timing* one = timing_at(result, work.name, size, kOneThread);
                           return one == nullptr ? 0 : one->seconds;
                         });
  panel.title += ": speed-up";
  return panel;
}

Panel engines(const BenchResult& result) {
  Panel panel{"A whole count, wherever each engine is fastest", "N", "Seconds",
              plotting::Style::log_curves};
  for (const Work& work : all_works()) {
    if (work.kind != Kind::count) continue;
    add_ticks(panel, result, work);
    Series& series = panel.series.emplace_back(Series{work.name.substr(work.name.find('-') + 1)});
    for (const std::uint64_t size : sizes_of(result, work.name)) {
      if (const Timing* best = fastest(result, work.name, size)) {
        series.marks.push_back(
            Mark{x_of(work, size), best->seconds, best->least_seconds, best->most_seconds});
      }
    }
  }
  return panel;
}

std::string subtitle(const BenchResult& result) {
  std::set<std::string> models;
  for (const GpuInfo& gpu : result.gpus.gpus) models.insert(gpu.name);
  return fmt::format("{} ({}); {}; nqueens {}, {}. Medians, and the range of the runs.",
                     result.cpu.name, result.cpu.simd_target,
                     models.empty() ? "no GPU" : fmt::to_string(fmt::join(models, ", ")),
                     result.build.version, result.build.compiler);
}

}  // namespace

std::vector<Figure> figures(const BenchResult& result) {
  std::vector<Figure> all{{"counting", "Counting solutions", subtitle(result)},
                          {"fitness", "The fitness kernels alone", subtitle(result)},
                          {"generations", "The genetic algorithm", subtitle(result)}};
  for (const Work& work : all_works()) {
    if (!work.runs_on_gpus) continue;
    std::vector<Panel>& panels = all.at(static_cast<std::size_t>(work.kind)).panels;
    panels.push_back(rates(result, work));
    if (work.kind == Kind::generations) panels.push_back(speed_ups(result, work));
  }
  all.front().panels.push_back(engines(result));
  all.front().panels.push_back(speed_ups(result, all_works().front()));
  for (Figure& figure : all)
    std::erase_if(figure.panels, [](const Panel& panel) { return panel.ticks.empty(); });
  std::erase_if(all, [](const Figure& figure) { return figure.panels.empty(); });
  return all;
}

}  // namespace nqueens::benchmarking
