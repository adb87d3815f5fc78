// bench.json, both ways. What follows from the measurements is written, and never read back.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "host/diagnose/bench/analysis.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/diagnose/bench/targets.hpp"
#include "host/support/json.hpp"
#include "host/system/describe.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::benchmarking {
namespace {

constexpr const char* kFormatKey = "nqueens_bench";
constexpr int kFormat = 1;

/// Far more than any machine gives. Looking one up takes time in proportion to their number.
constexpr std::size_t kMaxMeasurements = 10'000;
constexpr int kMaxNesting = 16;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json measurement_json(const BenchResult& result, const Measurement& row) {
  Json json{{"work", row.work}, {"size", row.size}, {"place", row.place}};
  if (!row.timing) {
    json["why_untimed"] = row.why_untimed;
    return json;
  }
  const Timing& timing = *row.timing;
  json.update({{"seconds", timing.seconds},
               {"least_seconds", timing.least_seconds},
               {"most_seconds", timing.most_seconds},
               {"runs", timing.runs},
               {"jobs_a_run", timing.jobs_a_run},
               {"items", timing.items},
               {"items_a_second", timing.items_a_second()},
               {"speed_up_over_one_thread", or_null(speed_up(result, row, kOneThread))},
               {"speed_up_over_cpu", or_null(speed_up(result, row, whole_cpu(result)))}});
  if (timing.gpu) {
    json.update({{"start_up_seconds", timing.gpu->start_up},
                 {"transfer_seconds", timing.gpu->transfers},
                 {"kernel_seconds", timing.gpu->kernels}});
  }
  return json;
}

/// An object that is being read. Its errors say where in the file it is.
class Fields {
 public:
  Fields(const Json& json, std::string where) : json_(&json), where_(std::move(where)) {
    if (!json.is_object()) throw InputError(fmt::format("{} is not an object", where_));
  }

  [[nodiscard]] bool has(const char* key) const {
    return json_->contains(key) && !json_->at(key).is_null();
  }

  [[nodiscard]] bool flag(const char* key) const {
    return at(key, &Json::is_boolean, "true or false");
  }

  /// Empty if it is null.
  [[nodiscard]] std::string text(const char* key) const {
    return json_->contains(key) && !has(key) ? "" : printable(at(key, &Json::is_string, "text"));
  }

  [[nodiscard]] double number(const char* key, double least = 0) const {
    constexpr double kMax = 1e18;
    const double value = at(key, &Json::is_number, "a number");
    if (value < least || value > kMax) fail(key, fmt::format("from {} to {}", least, kMax));
    return value;
  }

  template <class Whole>
  [[nodiscard]] Whole whole(const char* key) const {
    const double value = number(key);
    if (value != std::floor(value) ||
        value > static_cast<double>(std::numeric_limits<Whole>::max()))
      fail(key, "a whole number that is not too large");
    return static_cast<Whole>(value);
  }

  [[nodiscard]] Fields object(const char* key) const {
    return {at(key, &Json::is_object, "an object"), fmt::format("{}, \"{}\"", where_, key)};
  }

  [[nodiscard]] std::vector<Fields> objects(const char* key) const {
    std::vector<Fields> all;
    for (const Json& item : at(key, &Json::is_array, "a list"))
      all.emplace_back(item, fmt::format("{}, item {} of \"{}\"", where_, all.size() + 1, key));
    if (all.size() > kMaxMeasurements) fail(key, fmt::format("at most {} long", kMaxMeasurements));
    return all;
  }

  [[nodiscard]] std::vector<std::string> texts(const char* key) const {
    std::vector<std::string> all;
    for (const Json& item : at(key, &Json::is_array, "a list")) {
      if (!item.is_string()) fail(key, "a list of texts");
      all.push_back(printable(item));
    }
    return all;
  }

 private:
  /// It goes to a terminal.
  static std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char code) { return code < ' ' || code == 0x7F; }, '?');
    return text;
  }

  [[noreturn]] void fail(const char* key, std::string_view wanted) const {
    throw InputError(fmt::format("{}: \"{}\" must be {}{}", where_, key, wanted,
                                 json_->contains(key) ? "" : ", and is missing"));
  }

  [[nodiscard]] const Json& at(const char* key, bool (Json::*is_right)() const noexcept,
                               std::string_view wanted) const {
    if (!json_->contains(key) || !(json_->at(key).*is_right)()) fail(key, wanted);
    return json_->at(key);
  }

  const Json* json_;
  std::string where_;
};

Measurement read_measurement(const Fields& fields) {
  constexpr double kMin = 1e-18;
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
  row.timing = timing;
  return row;
}

BenchResult read_result(const Fields& all) {
  const Fields build = all.object("build");
  const Fields cpu = all.object("cpu");
  BenchResult result{.complete = all.flag("complete"),
                     .quick = all.flag("quick"),
                     .build = {build.text("version"), build.texts("cuda_architectures"),
                               build.texts("simd_targets"), build.text("compiler")},
                     .cpu = {cpu.text("name"), cpu.whole<int>("threads"), cpu.text("simd")},
                     .gpus = {{}, all.text("why_no_gpu")},
                     .seconds = all.number("seconds")};
  for (const Fields& gpu : all.objects("gpus")) {
    result.gpus.gpus.push_back({gpu.whole<int>("index"), gpu.text("name"),
                                gpu.whole<int>("architecture"), gpu.whole<int>("multiprocessors"),
                                gpu.whole<std::uint64_t>("memory_bytes"), gpu.text("problem")});
  }
  for (const Fields& row : all.objects("measurements"))
    result.measurements.push_back(read_measurement(row));
  return result;
}

Json parse_document(std::string_view text, std::string_view name) {
  const auto limit_nesting = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > kMaxNesting) throw InputError(fmt::format("'{}' is nested too deeply", name));
    return true;
  };
  try {
    return Json::parse(text, limit_nesting, true, true);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw InputError(fmt::format("'{}' is not the JSON of 'nqueens bench --json': {}", name,
                                 what.substr(what.find(' ') + 1, 200)));
  }
}

}  // namespace

std::string json(const BenchResult& result) {
  Json all{{kFormatKey, kFormat},
           {"complete", result.complete},
           {"quick", result.quick},
           {"seconds", result.seconds}};
  all.update(hardware_json(result.cpu, result.gpus));
  all["build"] = build_json(result.build);
  Json& wins = all["gpu_wins"] = Json::array();
  for (const Crossing& crossing : crossings(result)) {
    wins.push_back({{"work", crossing.work},
                    {"place", crossing.place},
                    {"from", or_null(crossing.once_started)},
                    {"from_with_start_up", or_null(crossing.with_start_up)}});
  }
  Json& rows = all["measurements"] = Json::array();
  for (const Measurement& row : result.measurements) rows.push_back(measurement_json(result, row));
  return json_line(all);
}

BenchResult parse_json(std::string_view text, std::string_view name) {
  const Json document = parse_document(text, name);
  if (!document.contains(kFormatKey)) {
    throw InputError(
        fmt::format("'{}' is not from 'nqueens bench --json': it has no \"{}\"", name, kFormatKey));
  }
  const Fields all(document, fmt::format("'{}'", name));
  if (const int format = all.whole<int>(kFormatKey); format > kFormat) {
    throw InputError(fmt::format("'{}' has format {}, and this version reads up to {}; upgrade it",
                                 name, format, kFormat));
  }
  return read_result(all);
}

}  // namespace nqueens::benchmarking
