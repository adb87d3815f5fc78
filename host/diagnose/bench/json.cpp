// Writes and reads bench.json. Derived values, such as speed-ups, are written but never read back.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <array>
#include <optional>

#include "host/diagnose/bench/analysis.hpp"
#include "host/diagnose/bench/json_reader.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/diagnose/bench/targets.hpp"
#include "host/support/json.hpp"
#include "host/system/describe.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr int kFormatVersion = 2;

constexpr int kMaxNesting = 16;
constexpr std::size_t kMaxKeys = 1000;
constexpr std::size_t kMaxListEvents = 30'000;
constexpr std::size_t kMaxEvents = 2'000'000;

Measurement read_measurement(const JsonReader& fields) {
  constexpr double kMin = 1e-50;
  Measurement row{fields.text("work"), fields.whole<std::uint64_t>("size"), fields.text("place")};
  if (fields.has("why_untimed")) {
    row.why_untimed = fields.text("why_untimed");
    return row;
  }
  Timing timing{fields.number("seconds", kMin),      fields.number("least_seconds", kMin),
                fields.number("most_seconds", kMin), fields.whole<int>("runs"),
                fields.number("jobs_a_run", kMin),   fields.number("items")};
  if (fields.has("kernel_seconds")) {
    timing.gpu = {fields.number("start_up_seconds"), fields.number("transfer_seconds"),
                  fields.number("kernel_seconds")};
  }
  if (fields.has("run_seconds")) timing.run_seconds = fields.numbers("run_seconds");
  if (fields.has("joules")) timing.joules = fields.number("joules");
  row.timing = timing;
  return row;
}

BenchResult read_result(const JsonReader& all) {
  // One member at a time: if a later member of nested braces throws, GCC 12 destroys the earlier
  // ones twice.
  BenchResult result;
  result.complete = all.flag("complete");
  result.quick = all.flag("quick");
  result.seconds = all.number("seconds");
  const JsonReader build = all.object("build");
  result.build = {build.text("version"), build.texts("cuda_architectures"),
                  build.texts("simd_targets"), build.text("compiler")};
  const JsonReader cpu = all.object("cpu");
  result.cpu = {cpu.text("name"), cpu.whole<int>("threads"), cpu.text("simd")};
  result.gpus.why_none = all.text("why_no_gpu");
  // Format 1 lacks these.
  for (const auto& [key, field] : {std::pair{"date", &result.date},
                                   {"host", &result.host},
                                   {"os", &result.os},
                                   {"commit", &result.build.revision},
                                   {"driver", &result.gpus.driver}}) {
    if (all.has(key)) *field = all.text(key);
  }
  if (all.has("memory_bytes")) result.memory_bytes = all.whole<std::uint64_t>("memory_bytes");
  result.threads = all.has("threads") ? all.whole<int>("threads") : result.cpu.threads;
  result.scaling = all.has("scaling") && all.flag("scaling");
  for (const JsonReader& gpu : all.objects("gpus")) {
    result.gpus.gpus.push_back({gpu.whole<int>("index"), gpu.text("name"),
                                gpu.whole<int>("architecture"), gpu.whole<int>("multiprocessors"),
                                gpu.whole<std::uint64_t>("memory_bytes"), gpu.text("problem")});
  }
  for (const JsonReader& row : all.objects("measurements"))
    result.measurements.push_back(read_measurement(row));
  return result;
}

Json parse_document(std::string_view text, std::string_view name) {
  // Before and after the object there may be a title, or Markdown's fences.
  const std::size_t start = text.starts_with('{') ? std::string_view::npos : text.find("\n{");
  const std::string_view titles = text.substr(0, start == std::string_view::npos ? 0 : start);
  text.remove_prefix(titles.size());
  const std::string json = std::string(std::ranges::count(titles, '\n'), '\n')
                               .append(text.substr(0, text.rfind("\n```")));
  // The library searches an object for each key that it adds, and a list for each object.
  std::array<std::size_t, kMaxNesting + 2> members{};
  std::size_t events = 0;
  const auto limit_size = [&](int depth, Json::parse_event_t event, Json& /*value*/) {
    if (depth > kMaxNesting) throw InputError(fmt::format("'{}' is nested too deeply", name));
    members.at(depth + 1) = 0;
    if (++events > kMaxEvents ||
        ++members.at(depth) > (event == Json::parse_event_t::key ? kMaxKeys : kMaxListEvents))
      throw InputError(fmt::format("'{}' has far more in it than a bench gives", name));
    return true;
  };
  try {
    return Json::parse(json, limit_size, true, true);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("'{}' is not the JSON of 'nqueens bench --json': {}", name,
                                 what.substr(what.find(' ') + 1, 200)));
  }
}

}  // namespace

Json measurement_json(const BenchResult& result, const Measurement& row) {
  Json json{{"work", row.work}, {"size", row.size}, {"place", row.place}};
  json["workers"] = workers_at(result, row.place);
  if (!row.timing) {
    json["why_untimed"] = row.why_untimed;
    return json;
  }
  const Timing& timing = *row.timing;
  json.update({{"seconds", timing.seconds},
               {"least_seconds", timing.least_seconds},
               {"most_seconds", timing.most_seconds},
               {"runs", timing.runs},
               {"run_seconds", timing.run_seconds},
               {"noisy", timing.is_noisy()},
               {"jobs_a_run", timing.jobs_a_run},
               {"sampled", timing.is_sampled()},
               {"items", timing.items},
               {"items_a_second", timing.items_a_second()},
               {"joules", or_null(timing.joules)},
               {"speed_up_over_one_thread", or_null(speed_up(result, row, kOneThread))},
               {"speed_up_over_cpu", or_null(speed_up(result, row, whole_cpu(result)))},
               {"efficiency", or_null(efficiency(result, row))}});
  if (timing.gpu) {
    json.update({{"start_up_seconds", timing.gpu->start_up},
                 {"transfer_seconds", timing.gpu->transfers},
                 {"kernel_seconds", timing.gpu->kernels}});
  }
  return json;
}

Json machine_json(const BenchResult& result) {
  Json json{{"date", null_if_empty(result.date)},
            {"host", null_if_empty(result.host)},
            {"os", null_if_empty(result.os)},
            {"memory_bytes", result.memory_bytes > 0 ? Json(result.memory_bytes) : Json()},
            {"commit", null_if_empty(result.build.revision)},
            {"threads", result.threads}};
  json.update(hardware_json(result.cpu, result.gpus));
  json["build"] = build_json(result.build);
  return json;
}

Json to_json(const BenchResult& result) {
  Json all{{kFormatKey, kFormatVersion},
           {"complete", result.complete},
           {"quick", result.quick},
           {"seconds", result.seconds}};
  all["scaling"] = result.scaling;
  all.update(machine_json(result));
  Json& wins = all["gpu_wins"] = Json::array();
  for (const BreakEven& break_even : break_evens(result)) {
    wins.push_back({{"work", break_even.work},
                    {"place", break_even.place},
                    {"from", or_null(break_even.without_start_up)},
                    {"from_with_start_up", or_null(break_even.with_start_up)}});
  }
  Json& rows = all["measurements"] = Json::array();
  for (const Measurement& row : result.measurements) rows.push_back(measurement_json(result, row));
  return all;
}

std::string json(const BenchResult& result) { return json_line(to_json(result)); }

BenchResult parse_json(std::string_view text, std::string_view name) {
  const Json document = parse_document(text, name);
  if (!document.contains(kFormatKey)) {
    throw InputError(
        fmt::format("'{}' is not from 'nqueens bench --json': it has no \"{}\"", name, kFormatKey));
  }
  const JsonReader all(document, fmt::format("'{}'", name));
  if (const int format = all.whole<int>(kFormatKey); format > kFormatVersion) {
    throw InputError(fmt::format("'{}' has format {}, and this version reads up to {}; upgrade it",
                                 name, format, kFormatVersion));
  }
  return read_result(all);
}

}  // namespace nqueens::benchmarking
