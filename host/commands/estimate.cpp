#include "host/commands/estimate.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <numbers>

#include "host/board/rules.hpp"
#include "host/support/numbers.hpp"

namespace nqueens::commands {
namespace {

std::string rounded_text(double count) { return fmt::format("{:.0f}", count); }

std::string time_text(double seconds) {
  return seconds < 10 ? fmt::format("{:.2g}s", seconds) : format_duration(seconds);
}

Json forecast_json(const RunForecast& forecast) {
  const auto bytes = [](std::optional<double> number) {
    return number ? Json(static_cast<std::uint64_t>(*number)) : Json();
  };
  return {{"workers", forecast.workers},
          {"workers_seconds", forecast.seconds.value},
          {"workers_seconds_low", forecast.seconds.low},
          {"workers_seconds_high", forecast.seconds.high},
          {"memory_bytes", bytes(forecast.memory_bytes)},
          {"gpu_memory_bytes", bytes(forecast.gpu_memory_bytes)},
          {"journal_bytes", bytes(forecast.journal_bytes)}};
}

std::string forecast_text(const RunForecast& forecast, Backend backend) {
  const auto bytes = [](double number) { return format_quantity(number) + 'B'; };
  std::string memory = bytes(forecast.memory_bytes.value_or(0)) + " in this process";
  if (forecast.gpu_memory_bytes)
    memory += fmt::format(", and {} on each GPU", bytes(*forecast.gpu_memory_bytes));
  return fmt::format(
      "Workers:   {} (95%: {} to {}), on {} {}{} like this one\nMemory:    {}\nJournal:   about "
      "{}, on disk and in memory\n",
      time_text(forecast.seconds.value), time_text(forecast.seconds.low),
      time_text(forecast.seconds.high), forecast.workers, backend == Backend::cpu ? "CPU" : "GPU",
      forecast.workers == 1 ? "" : "s", memory, bytes(forecast.journal_bytes));
}

/// `has_count` is false for a board whose count may have thousands of digits.
Json estimate_json(const EstimateResult& result, bool has_count) {
  Json json;
  const auto add = [&](const std::string& key, const Interval& interval, auto shown) {
    json[key] = shown(interval.value);
    json[key + "_low"] = shown(interval.low);
    json[key + "_high"] = shown(interval.high);
  };
  add("seconds", result.seconds,
      [&](double seconds) { return result.is_timed ? Json(seconds) : Json(); });
  add("count", result.count,
      [&](double count) { return has_count ? Json(rounded_text(count)) : Json(); });
  add("log_count", result.log_count, [](double power) { return Json(power); });
  json.update({{"engine", result.is_timed ? Json(to_string(result.engine)) : Json()},
               {"backend", to_string(result.backend)},
               {"units_sampled", result.units_sampled},
               {"populations", result.populations},
               {"seed", result.seed}});
  if (result.forecast) json.update(forecast_json(*result.forecast));
  return json;
}

/// Such as 3.37e+20, however large.
std::string power_text(double natural_log, int decimals) {
  const double digits = natural_log / std::numbers::ln10;
  const std::string text =
      fmt::format("{:.{}e}", std::pow(10, digits - std::floor(digits)), decimals);
  const double power = std::floor(digits) + (text.ends_with("01") ? 1 : 0);
  return fmt::format("{}e{:+03.0f}", text.substr(0, text.find('e')), power);
}

std::string solutions_text(const EstimateResult& result) {
  if (result.count.low == result.count.high && std::isfinite(result.count.value))
    return rounded_text(result.count.value) + ", all counted";
  const auto& [value, low, high] = result.log_count;
  const int decimals = high - low < 0.05 ? 3 : 2;
  return fmt::format("{} (95%: {} to {}), from {}", power_text(value, decimals),
                     std::isfinite(low) ? power_text(low, decimals) : "0",
                     power_text(high, decimals),
                     result.populations > 0 ? fmt::format("{} populations", result.populations)
                                            : fmt::format("{} units", result.units_sampled));
}

std::string estimate_text(const EstimateResult& result) {
  const std::string solutions = fmt::format("Solutions: {}\n", solutions_text(result));
  const auto& [value, low, high] = result.log_count;
  if (!result.is_timed)
    return solutions +
           (result.populations == 0
                ? ""
                : fmt::format("ln:        {:.4f} (95%: {:.4f} to {:.4f})\n", value, low, high));
  return fmt::format("Time:      {} (95%: {} to {}), by {} on {}\n{}{}",
                     time_text(result.seconds.value), time_text(result.seconds.low),
                     time_text(result.seconds.high), to_string(result.engine),
                     to_string(result.backend), solutions,
                     result.forecast ? forecast_text(*result.forecast, result.backend) : "");
}

}  // namespace

Help EstimateCommand::help() const {
  return {"estimate", "Estimate the solutions up to N=10000, and a count's time here", R"(
  nqueens estimate 24
  nqueens estimate 1000
  nqueens estimate 30 --count-only
  nqueens estimate 28 --backend cuda --time-limit 1m --workers 64)"};
}

OptionTable EstimateCommand::table() {
  return {board.table(),
          flag("--count-only", options_.count_only,
               "Spend all the time on the solutions; implied above N=32"),
          option("--seed", options_.seed, whole("S"),
                 "For the estimate of the solutions (default: random)"),
          option("--workers", options_.workers, in_range("K", 1, kMaxWorkers),
                 "Also plan a run on K such GPUs or CPUs: time, memory and journal"),
          engine_.table(options_.engine),
          option("--time-limit", options_.time_limit_seconds, duration(),
                 "How long to sample, in seconds or as 15m"),
          resource_options(options_.resources)};
}

Exit EstimateCommand::run(Console& console) {
  options_.control = console.begin("steps", options_.time_limit_seconds);
  const Board sampled = board.read(console, options_.control);
  options_.depth = engine_.depth_for(sampled);
  const EstimateResult result = estimate(sampled, options_);
  if (!result.complete)
    return report_stop(console,
                       "too few units were counted, or solutions found, to estimate from; give a "
                       "longer --time-limit");
  console.show([&] { return estimate_json(result, fits_backtrack(sampled) || result.is_timed); },
               [&] { return estimate_text(result); });
  return Exit::done;
}

}  // namespace nqueens::commands
