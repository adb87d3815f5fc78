// Compares bench results, such as those of several machines or versions, with the first of them.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "host/diagnose/bench/analysis.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/support/json.hpp"
#include "host/support/numbers.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr const char* kJobCells = "{:<26}{:<13}{:>11}{:>13}";
constexpr const char* kBenchCells = "{:>13}{:>10}{:<2}";

/// A job that both results timed.
struct TimingPair {
  std::string work;
  std::string place;
  std::uint64_t size;
  const Timing* a;
  const Timing* b;

  [[nodiscard]] double speed_up() const { return a->seconds / b->seconds; }
  [[nodiscard]] bool is_sampled() const { return a->is_sampled() || b->is_sampled(); }
  [[nodiscard]] bool overlaps() const {
    return a->least_seconds <= b->most_seconds && b->least_seconds <= a->most_seconds;
  }
};

std::vector<TimingPair> common_timings(const NamedBench& first, const NamedBench& other) {
  const BenchResult& a = first.result;
  const BenchResult& b = other.result;
  std::vector<TimingPair> pairs;
  const auto add = [&](const TimingPair& pair) {
    if (pair.a != nullptr && pair.b != nullptr) pairs.push_back(pair);
  };
  for (const std::string& work : workloads_of(a)) {
    const std::vector<std::uint64_t> sizes = sizes_of(a, work);
    const std::vector<std::string> places = places_of(a, work);
    for (const std::string& place : places) {
      for (const std::uint64_t size : sizes)
        add({work, place, size, timing_at(a, work, size, place), timing_at(b, work, size, place)});
    }
    // If the machines have different targets, also compare the fastest target of each.
    if (places == places_of(b, work)) continue;
    for (const std::uint64_t size : sizes)
      add({work, "fastest", size, fastest(a, work, size), fastest(b, work, size)});
  }
  if (!pairs.empty()) return pairs;
  throw InputError(
      fmt::format("'{}' and '{}' have no timed work in common", first.name, other.name));
}

double geometric_mean(const std::vector<TimingPair>& pairs) {
  double logarithms = 0;
  for (const TimingPair& pair : pairs) logarithms += std::log(pair.speed_up());
  return std::exp(logarithms / static_cast<double>(pairs.size()));
}

void end_row(std::string& text, const std::string& row) {
  text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
}

}  // namespace

std::string bench_label(std::size_t index) {
  return index < 26 ? std::string(1, static_cast<char>('A' + index)) : std::to_string(index + 1);
}

std::string comparison_table(const Benches& benches) {
  std::string text;
  for (std::size_t i = 0; i < benches.size(); ++i)
    text +=
        fmt::format("{}: {}\n{}\n", bench_label(i), benches[i].name, heading(benches[i].result));
  std::string header = fmt::format(kJobCells, "work", "place", "size", "A");
  std::string means = fmt::format(kJobCells, "geometric mean", "", "", "");
  const std::size_t cell_width = fmt::formatted_size(kBenchCells, "", "", "");
  std::vector<std::string> rows;
  std::map<std::tuple<std::string, std::string, std::uint64_t>, std::size_t> row_of;
  for (std::size_t i = 1; i < benches.size(); ++i) {
    const std::vector<TimingPair> pairs = common_timings(benches.front(), benches[i]);
    header += fmt::format(kBenchCells, bench_label(i), "speed-up", "");
    means += fmt::format(kBenchCells, "", format_ratio(geometric_mean(pairs)), "");
    for (const TimingPair& pair : pairs) {
      const auto [entry, is_new] =
          row_of.try_emplace({pair.work, pair.place, pair.size}, rows.size());
      if (is_new)
        rows.push_back(
            fmt::format(kJobCells, pair.work, pair.place, pair.size, time_text(*pair.a)));
      std::string& row = rows[entry->second];
      row.resize(std::max(row.size(), header.size() - cell_width), ' ');
      row += fmt::format(
          kBenchCells, time_text(*pair.b),
          fmt::format("{}{}", pair.is_sampled() ? "~" : "", format_ratio(pair.speed_up())),
          pair.overlaps() ? " =" : "");
    }
  }
  end_row(text, header);
  for (const std::string& row : rows) end_row(text, row);
  end_row(text, means);
  return text +
         "\nSpeed-up is over A. ~ marks a figure from a sample, ? a noisy one, and = runs whose "
         "ranges overlap.\n";
}

Json comparison_json(const Benches& benches) {
  Json described = Json::array();
  Json rows = Json::array();
  std::vector<TimingPair> all;
  for (std::size_t i = 0; i < benches.size(); ++i) {
    Json& bench = described.emplace_back(machine_json(benches[i].result));
    bench["name"] = benches[i].name;
    if (i == 0) continue;
    const std::vector<TimingPair> pairs = common_timings(benches.front(), benches[i]);
    bench["mean_speed_up"] = geometric_mean(pairs);
    for (const TimingPair& pair : pairs) {
      all.push_back(pair);
      rows.push_back({{"work", pair.work},
                      {"size", pair.size},
                      {"place", pair.place},
                      {"b", i},
                      {"a_seconds", pair.a->seconds},
                      {"b_seconds", pair.b->seconds},
                      {"speed_up", pair.speed_up()},
                      {"ranges_overlap", pair.overlaps()},
                      {"sampled", pair.is_sampled()},
                      {"noisy", pair.a->is_noisy() || pair.b->is_noisy()}});
    }
  }
  return {{"benches", described}, {"mean_speed_up", geometric_mean(all)}, {"rows", rows}};
}

}  // namespace nqueens::benchmarking
