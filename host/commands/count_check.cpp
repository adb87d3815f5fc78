#include "host/commands/count_check.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace nqueens::commands {

OptionTable CountCheckOption::table() {
  return {
      flag("--estimate", is_wanted_, "Compare a finished count with an independent estimate"),
      option("--estimate-time", seconds_, duration(), "How long that takes, in seconds or as 15m")};
}

void CountCheckOption::run(Console& console, const MergeResult& sum) {
  if (!is_wanted_) return;
  EstimateOptions options{.time_limit_seconds = seconds_};
  options.control = console.begin("steps");
  if (sum.complete) check_ = check_by_estimate(sum.board, sum.total, options);
  if (!check_)
    console.say(sum.complete ? "no estimate could be made in the time"
                             : "only a finished count is compared with an estimate");
}

Json CountCheckOption::added_to(Json json) const {
  if (is_wanted_) json["estimate"] = nullptr;
  if (check_) {
    json["estimate"] = {{"count", fmt::format("{:.0f}", check_->estimate.value)},
                        {"count_low", fmt::format("{:.0f}", check_->estimate.low)},
                        {"count_high", fmt::format("{:.0f}", check_->estimate.high)},
                        {"relative_difference", check_->relative_difference},
                        {"standard_errors", check_->standard_errors}};
  }
  return json;
}

std::string CountCheckOption::text() const {
  constexpr double kMaxLikelyErrors = 4;
  if (!check_) return {};
  const auto& [estimate, difference, errors] = *check_;
  return fmt::format(
      "{:.5g} (95%: {:.5g} to {:.5g}); the count is {:+.3f}% from it, or {:.1f} standard errors: "
      "{}",
      estimate.value, estimate.low, estimate.high, 100 * difference, errors,
      errors <= kMaxLikelyErrors ? "they agree" : "THEY DISAGREE");
}

}  // namespace nqueens::commands
