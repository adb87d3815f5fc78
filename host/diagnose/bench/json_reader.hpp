// Checked access to one object of a bench.json, which may have been damaged or edited.
#pragma once

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/support/json.hpp"
#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::benchmarking {

/// Each getter throws an `InputError` if its key is missing or has the wrong type or range.
class JsonReader {
 public:
  /// `where` names the file and the object's position in it, for errors. `json` must outlive this.
  JsonReader(const Json& json, std::string where) : json_(&json), where_(std::move(where)) {
    if (!json.is_object()) throw InputError(fmt::format("{} is not an object", where_));
  }

  [[nodiscard]] bool has(const char* key) const {
    return json_->contains(key) && !json_->at(key).is_null();
  }

  [[nodiscard]] bool flag(const char* key) const {
    return at(key, &Json::is_boolean, "true or false");
  }

  /// Null is read as an empty string.
  [[nodiscard]] std::string text(const char* key) const {
    return json_->contains(key) && !has(key) ? "" : printable(at(key, &Json::is_string, "text"));
  }

  [[nodiscard]] double number(const char* key, double min = 0) const {
    constexpr double kMax = 1e50;  // Over 37!, and its square is still finite.
    const double value = at(key, &Json::is_number, "a number");
    if (value < min || value > kMax) fail(key, fmt::format("from {} to {}", min, kMax));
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

  [[nodiscard]] JsonReader object(const char* key) const {
    return {at(key, &Json::is_object, "an object"), fmt::format("{}, \"{}\"", where_, key)};
  }

  [[nodiscard]] std::vector<JsonReader> objects(const char* key) const {
    std::vector<JsonReader> all;
    for (const Json& item : at(key, &Json::is_array, "a list"))
      all.emplace_back(item, fmt::format("{}, item {} of \"{}\"", where_, all.size() + 1, key));
    if (all.size() > kMaxListSize) fail(key, fmt::format("at most {} long", kMaxListSize));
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

  [[nodiscard]] std::vector<double> numbers(const char* key) const {
    const Json& list = at(key, &Json::is_array, "a list");
    if (!std::ranges::all_of(list, &Json::is_number)) fail(key, "a list of numbers");
    return list;
  }

 private:
  /// Far more measurements than any machine gives. The limit exists because look-ups are linear.
  static constexpr std::size_t kMaxListSize = 10'000;

  [[noreturn]] void fail(const char* key, std::string_view wanted) const {
    throw InputError(fmt::format("{}: \"{}\" must be {}{}", where_, key, wanted,
                                 json_->contains(key) ? "" : ", and is missing"));
  }

  [[nodiscard]] const Json& at(const char* key, bool (Json::*has_type)() const noexcept,
                               std::string_view wanted) const {
    if (!json_->contains(key) || !(json_->at(key).*has_type)()) fail(key, wanted);
    return json_->at(key);
  }

  const Json* json_;
  std::string where_;
};

}  // namespace nqueens::benchmarking
