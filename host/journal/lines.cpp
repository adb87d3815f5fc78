#include "host/journal/lines.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <charconv>
#include <regex>

namespace nqueens::journal {
namespace {

/// Raised whenever an engine's unit numbers change their meaning.
constexpr int kNumbering = 1;

constexpr std::string_view kDone = "done ";
constexpr std::string_view kVoid = "void ";
constexpr std::size_t kSealSize = std::string_view(" *01234567").size();

std::uint32_t checksum(std::uint32_t seed, std::string_view text) {
  return static_cast<std::uint32_t>(
      crc32_z(seed, reinterpret_cast<const unsigned char*>(text.data()), text.size()));
}

std::string sealed(std::uint32_t seed, const std::string& text) {
  return fmt::format("{} *{:08x}", text, checksum(seed, text));
}

std::optional<std::string_view> unsealed(std::uint32_t seed, std::string_view line) {
  if (line.size() <= kSealSize) return std::nullopt;
  const std::string_view text = line.substr(0, line.size() - kSealSize);
  const std::string_view seal = line.substr(text.size());
  std::uint32_t stated = 0;
  const auto [end, error] = std::from_chars(&seal[2], seal.data() + seal.size(), stated, 16);
  const bool sound = seal.starts_with(" *") && error == std::errc{} &&
                     end == seal.data() + seal.size() && stated == checksum(seed, text);
  return sound ? std::optional(text) : std::nullopt;
}

std::string identity(const Run& run) {
  return fmt::format("board={0}x{0} queens={0} engine={1} numbering={2}", run.size,
                     to_string(run.engine), kNumbering);
}

/// Takes digits, and the space after them if there is one.
template <class Number>
bool take_number(std::string_view& text, Number& number) {
  const std::size_t size = text.size();
  for (number = 0; !text.empty() && text[0] >= '0' && text[0] <= '9'; text.remove_prefix(1)) {
    if (__builtin_mul_overflow(number, 10, &number) ||
        __builtin_add_overflow(number, text[0] - '0', &number)) {
      return false;
    }
  }
  if (text.size() == size) return false;
  if (text.starts_with(' ')) text.remove_prefix(1);
  return true;
}

}  // namespace

std::string Run::describe() const {
  return fmt::format("N={} by the {} engine", size, to_string(engine));
}

std::string header_line(const Header& header) {
  return sealed(0, fmt::format("{}{} {} units={} shard={}", kMagic, kVersion, identity(header.run),
                               header.units, to_string(header.shard)));
}

bool is_sealed(std::string_view line) { return unsealed(0, line).has_value(); }

std::optional<Header> parse_header(std::string_view line) {
  static const std::regex kFields(
      R"( board=(\d\d?)x.* engine=(\w+) .* units=(\d{1,19}) shard=(\d{1,9})/(\d{1,9}) )");
  constexpr std::size_t kLongestHeader = 200;
  std::match_results<std::string_view::const_iterator> fields;
  if (line.size() > kLongestHeader ||
      !std::regex_search(line.begin(), line.end(), fields, kFields)) {
    return std::nullopt;
  }
  const int size = std::stoi(fields[1]);
  const Shard shard{std::stoi(fields[4]), std::stoi(fields[5])};
  if (size < 1 || size > kMaxCountSize || shard.index < 1 || shard.index > shard.count ||
      shard.count > kMaxShards) {
    return std::nullopt;
  }
  for (const Engine engine : {Engine::backtrack, Engine::join, Engine::reference}) {
    const Header header{{size, engine}, std::stoull(fields[3]), shard};
    if (header_line(header) == line) return header;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> version_in(std::string_view line) {
  std::uint64_t version = 0;
  if (!line.starts_with(kMagic)) return std::nullopt;
  line.remove_prefix(kMagic.size());
  return take_number(line, version) ? std::optional(version) : std::nullopt;
}

EntryCodec::EntryCodec(const Run& run) : seed_(checksum(0, identity(run))) {}

std::string EntryCodec::line(const Entry& entry) const {
  const auto& [units, solutions] = entry.record;
  return sealed(seed_, entry.withdraws
                           ? fmt::format("{}{} {}", kVoid, units.first, units.size)
                           : fmt::format("{}{} {} {}", kDone, units.first, units.size, solutions));
}

std::optional<Entry> EntryCodec::parse(std::string_view line) const {
  std::optional<std::string_view> text = unsealed(seed_, line);
  if (!text || !(text->starts_with(kDone) || text->starts_with(kVoid))) return std::nullopt;
  Entry entry{.record = {}, .withdraws = text->starts_with(kVoid)};
  text->remove_prefix(kDone.size());
  const bool whole = take_number(*text, entry.record.units.first) &&
                     take_number(*text, entry.record.units.size) &&
                     (entry.withdraws || take_number(*text, entry.record.solutions));
  return whole && text->empty() ? std::optional(entry) : std::nullopt;
}

}  // namespace nqueens::journal
