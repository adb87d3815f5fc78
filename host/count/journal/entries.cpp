#include "host/count/journal/entries.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>

#include "host/support/checksum.hpp"
#include "host/support/json.hpp"
#include "host/support/strings.hpp"

namespace nqueens::journal {
namespace {

constexpr std::string_view kDone = "done ";
constexpr std::string_view kChecked = "checked ";
constexpr std::string_view kVoid = "void ";
constexpr std::string_view kSource = "source ";
constexpr int kIdBase = 36;

std::string id_text(SourceId source) {
  std::array<char, 16> digits{};
  return {digits.data(), std::to_chars(digits.begin(), digits.end(), source, kIdBase).ptr};
}

std::string entry_text(const DoneEntry& entry) {
  const auto& [units, solutions] = entry.record;
  const std::string text = fmt::format("{}{} {} {}", kDone, units.first, units.size, solutions);
  return entry.source == kNoSource
             ? text
             : fmt::format("{} {} {}", text, id_text(entry.source), entry.time);
}

std::string entry_text(const VerdictEntry& entry) {
  return fmt::format("{}{} {} {}", entry.withdraws ? kVoid : kChecked, id_text(entry.source),
                     entry.times.from, entry.times.to);
}

std::string entry_text(const OldVoidEntry& entry) {
  return fmt::format("{}{} {}", kVoid, entry.units.first, entry.units.size);
}

std::string entry_text(const SourceEntry& entry) {
  const Provenance& made = entry.provenance;
  const Json json{{"start", made.start},
                  {"kind", made.is_gpu ? "gpu" : "cpu"},
                  {"host", made.host},
                  {"device", made.device},
                  {"build", made.build}};
  return fmt::format("{}{} {}", kSource, id_text(entry.source),
                     json.dump(-1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace));
}

/// Reads a line's fields from left to right. Each call returns false if the field is not there.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : text_(text) {}

  bool keyword(std::string_view word) {
    const bool is_there = text_.starts_with(word);
    if (is_there) text_.remove_prefix(word.size());
    return is_there;
  }

  bool number(std::uint64_t& value, int base = 10) {
    const auto [end, error] =
        std::from_chars(text_.data(), text_.data() + text_.size(), value, base);
    return error == std::errc{} && end_field(end - text_.data());
  }

  /// Standard `std::from_chars` does not take 128-bit numbers.
  bool number(Uint128& value) {
    if (std::uint64_t small = 0; number(small)) {
      value = small;
      return true;
    }
    std::size_t digits = 0;
    for (value = 0; digits < text_.size() && text_[digits] >= '0' && text_[digits] <= '9';
         ++digits) {
      if (__builtin_mul_overflow(value, 10, &value) ||
          __builtin_add_overflow(value, text_[digits] - '0', &value)) {
        return false;
      }
    }
    return digits > 0 && end_field(digits);
  }

  bool units(UnitRange& range) { return number(range.first) && number(range.size); }
  bool source(SourceId& id) { return number(id, kIdBase) && id != kNoSource; }

  [[nodiscard]] std::string_view rest() const { return text_; }
  [[nodiscard]] bool at_end() const { return text_.empty(); }

 private:
  bool end_field(std::size_t length) {
    if (length < text_.size() && text_[length] != ' ') return false;
    text_.remove_prefix(std::min(length + 1, text_.size()));
    return true;
  }

  std::string_view text_;
};

std::optional<Entry> parse_done(FieldReader fields) {
  DoneEntry entry;
  if (!fields.units(entry.record.units) || !fields.number(entry.record.solutions)) return {};
  if (!fields.at_end() && !(fields.source(entry.source) && fields.number(entry.time))) return {};
  return fields.at_end() ? std::optional<Entry>(entry) : std::nullopt;
}

std::optional<Entry> parse_verdict(FieldReader fields, bool withdraws) {
  VerdictEntry entry{.withdraws = withdraws, .times = {}};
  const bool is_valid = fields.source(entry.source) && fields.number(entry.times.from) &&
                        fields.number(entry.times.to) && fields.at_end();
  return is_valid ? std::optional<Entry>(entry) : std::nullopt;
}

std::optional<Entry> parse_void(const FieldReader& fields) {
  FieldReader old_fields = fields;
  if (UnitRange units; old_fields.units(units) && old_fields.at_end()) return OldVoidEntry{units};
  return parse_verdict(fields, /*withdraws=*/true);
}

std::optional<Entry> parse_source(FieldReader fields) {
  SourceId source = kNoSource;
  if (!fields.source(source)) return std::nullopt;
  try {
    const Json json = Json::parse(fields.rest());
    const auto text = [&](const char* key) { return printable(json.at(key).get<std::string>()); };
    return SourceEntry{source,
                       {json.at("start").get<std::uint64_t>(), text("kind") == "gpu", text("host"),
                        text("device"), text("build")}};
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

bool looks_like_entry(std::string_view line) {
  return std::ranges::any_of(
      std::array{kDone, kChecked, kVoid, kSource, std::string_view("# ")},
      [&](std::string_view word) { return line.starts_with(word) || word.starts_with(line); });
}

EntryCodec::EntryCodec(const RunIdentity& run) : seed_(checksum(0, run.text())) {}

std::string EntryCodec::line(const Entry& entry) const {
  return with_checksum(seed_, std::visit([](const auto& kind) { return entry_text(kind); }, entry));
}

std::optional<Entry> EntryCodec::parse(std::string_view line) const {
  FieldReader fields(without_checksum(seed_, line).value_or(""));
  if (fields.keyword(kDone)) return parse_done(fields);
  if (fields.keyword(kChecked)) return parse_verdict(fields, /*withdraws=*/false);
  if (fields.keyword(kVoid)) return parse_void(fields);
  return fields.keyword(kSource) ? parse_source(fields) : std::nullopt;
}

}  // namespace nqueens::journal
