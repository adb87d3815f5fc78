#include "host/count/journal/lines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <charconv>
#include <vector>

#include "host/board/rules.hpp"
#include "host/engines/count_options.hpp"
#include "host/engines/table.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::journal {
namespace {

constexpr std::string_view kDone = "done ";
constexpr std::string_view kVoid = "void ";
constexpr std::size_t kSuffixSize = std::string_view(" *01234567").size();

std::uint32_t checksum(std::uint32_t seed, std::string_view text) {
  return static_cast<std::uint32_t>(
      crc32_z(seed, reinterpret_cast<const unsigned char*>(text.data()), text.size()));
}

std::string with_checksum(std::uint32_t seed, const std::string& text) {
  return fmt::format("{} *{:08x}", text, checksum(seed, text));
}

/// The line's text, or nothing if its checksum is missing or wrong.
std::optional<std::string_view> without_checksum(std::uint32_t seed, std::string_view line) {
  if (line.size() <= kSuffixSize) return std::nullopt;
  const std::string_view text = line.substr(0, line.size() - kSuffixSize);
  const std::string_view suffix = line.substr(text.size());
  std::uint32_t stated = 0;
  const auto [end, error] = std::from_chars(&suffix[2], suffix.data() + suffix.size(), stated, 16);
  const bool is_valid = suffix.starts_with(" *") && error == std::errc{} &&
                        end == suffix.data() + suffix.size() && stated == checksum(seed, text);
  return is_valid ? std::optional(text) : std::nullopt;
}

/// For example " fixed=3,1;4,3". Empty if there are no squares.
std::string squares_field(std::string_view name, const std::vector<Square>& squares) {
  if (squares.empty()) return {};
  std::vector<std::string> pairs;
  pairs.reserve(squares.size());
  for (const auto [row, column] : squares) pairs.push_back(fmt::format("{},{}", row, column));
  return fmt::format("{}{}", name, fmt::join(pairs, ";"));
}

std::string identity_text(const RunIdentity& run) {
  const Board& board = run.board;
  const EngineInfo& info = engine_info(run.engine);
  return fmt::format("board={}x{} queens={} engine={} numbering={}{}{}", board.rows, board.columns,
                     board.queens_wanted(), info.name, info.numbering,
                     squares_field(" fixed=", board.fixed),
                     squares_field(" blocked=", board.blocked));
}

/// Removes a number from the front of `text`, and one space after it. Returns false if there is no
/// digit, or on overflow. Standard `std::from_chars` does not take 128-bit numbers.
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

/// The numbers in a header's field, which any single character separates: "12x12" or "3,1;4,3".
template <class Number>
std::vector<Number> numbers_in(std::string_view line, std::string_view name) {
  std::vector<Number> numbers;
  const std::size_t start = line.find(name);
  if (start == std::string_view::npos) return numbers;
  line.remove_prefix(start + name.size());
  line = line.substr(0, line.find(' '));
  for (Number number = 0; take_number(line, number); line.remove_prefix(line.empty() ? 0 : 1)) {
    numbers.push_back(number);
  }
  return numbers;
}

std::vector<Square> squares_in(std::string_view line, std::string_view name) {
  const std::vector<int> numbers = numbers_in<int>(line, name);
  std::vector<Square> squares;
  for (std::size_t at = 0; at + 1 < numbers.size(); at += 2) {
    squares.push_back({numbers[at], numbers[at + 1]});
  }
  return squares;
}

}  // namespace

std::string RunIdentity::describe() const {
  return fmt::format("{} by the {} engine", nqueens::describe(board), to_string(engine));
}

std::string header_line(const Header& header) {
  return with_checksum(
      0, fmt::format("{}{} {} units={} shard={}", kMagic, kVersion, identity_text(header.run),
                     header.units, to_string(header.shard)));
}

bool has_valid_checksum(std::string_view line) { return without_checksum(0, line).has_value(); }

std::optional<Header> parse_header(std::string_view line) {
  const auto sides = numbers_in<int>(line, " board=");
  const auto queens = numbers_in<int>(line, " queens=");
  const auto units = numbers_in<std::uint64_t>(line, " units=");
  const auto shard = numbers_in<int>(line, " shard=");
  if (sides.size() != 2 || queens.size() != 1 || units.size() != 1 || shard.size() != 2) {
    return std::nullopt;
  }
  Header header{.run = {}, .units = units[0], .shard = {shard[0], shard[1]}};
  try {
    header.run.board = validated(
        {sides[0], sides[1], queens[0], squares_in(line, " fixed="), squares_in(line, " blocked=")},
        {.shard = header.shard});
  } catch (const InputError&) {
    return std::nullopt;
  }
  // Find the engine by formatting the header again, which also checks every other character.
  for (const EngineInfo& info : all_engines()) {
    header.run.engine = info.engine;
    if (info.takes(header.run.board) && header_line(header) == line) return header;
  }
  return std::nullopt;
}

std::optional<std::uint64_t> version_in(std::string_view line) {
  std::uint64_t version = 0;
  if (!line.starts_with(kMagic)) return std::nullopt;
  line.remove_prefix(kMagic.size());
  return take_number(line, version) ? std::optional(version) : std::nullopt;
}

EntryCodec::EntryCodec(const RunIdentity& run) : seed_(checksum(0, identity_text(run))) {}

std::string EntryCodec::line(const Entry& entry) const {
  const auto& [units, solutions] = entry.record;
  return with_checksum(seed_,
                       entry.withdraws
                           ? fmt::format("{}{} {}", kVoid, units.first, units.size)
                           : fmt::format("{}{} {} {}", kDone, units.first, units.size, solutions));
}

std::optional<Entry> EntryCodec::parse(std::string_view line) const {
  std::optional<std::string_view> text = without_checksum(seed_, line);
  if (!text || !(text->starts_with(kDone) || text->starts_with(kVoid))) return std::nullopt;
  Entry entry{.record = {}, .withdraws = text->starts_with(kVoid)};
  text->remove_prefix(kDone.size());
  const bool is_complete = take_number(*text, entry.record.units.first) &&
                           take_number(*text, entry.record.units.size) &&
                           (entry.withdraws || take_number(*text, entry.record.solutions));
  return is_complete && text->empty() ? std::optional(entry) : std::nullopt;
}

}  // namespace nqueens::journal
