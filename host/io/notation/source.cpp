#include "host/io/notation/source.hpp"

#include <fmt/format.h>

#include <bit>
#include <regex>
#include <set>

#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::notation {
namespace {

/// Whether the line has what no title would: a list (`= [`), a fact (`q(1,2)`), or three numbers in
/// a row (`1 3 0`).
bool has_data(std::string_view line) {
  constexpr std::size_t kMaxScannedBytes = 200;
  static const std::regex kData(R"(=\s*\[|\w\(\d+,\s*\d+\)|\d[ \t,;]+\d+[ \t,;]+\d)");
  line = line.substr(0, kMaxScannedBytes);
  return std::regex_search(line.begin(), line.end(), kData);
}

}  // namespace

void SourceText::fail_at(std::uint64_t other_line, std::string_view cause) const {
  throw InputError(fmt::format("'{}' line {}: {}", file, other_line, cause));
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kMaxShown = 30;
  text = text.substr(0, text.find('\n'));
  std::size_t shown = std::min(text.size(), kMaxShown);
  // Do not cut inside a UTF-8 character.
  while (shown > 0 && shown < text.size() && (text[shown] & 0xC0) == 0x80) --shown;
  std::string start(text.substr(0, shown));
  // A control character could start a terminal escape sequence.
  std::ranges::replace_if(start, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return fmt::format("'{}{}'", start, shown < text.size() ? "..." : "");
}

std::string_view without_comment(std::string_view line) {
  return trim(
      line.substr(0, std::min({line.find_first_of("#%$"), line.find("//"), line.find("/*")})));
}

bool is_blank(std::string_view line) {
  return line.find_first_not_of(" \t\f\v,;|\"") == std::string_view::npos;
}

bool is_prose(std::string_view line) {
  // A mistyped grid row such as `xx.x` has one or two distinct letters. Words have more.
  constexpr std::size_t kMinAlphabet = 3;
  std::set<std::string> alphabet;
  std::size_t letters = 0;
  std::size_t cells = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    // The leading ones of a UTF-8 lead byte give the length of its character.
    const int bytes = std::countl_one(static_cast<unsigned char>(c));
    if ((is_letter(c) && c != 'Q' && c != 'q') || bytes > 1) {
      ++letters;
      if (alphabet.size() < kMinAlphabet)
        alphabet.insert(fold_name(line.substr(at, std::max(1, bytes))));
    }
    const bool begins_number = is_digit(c) && (at == 0 || !is_digit(line[at - 1]));
    if (begins_number || c == '.' || c == '*' || c == '_') ++cells;
  }
  // Such as "N = 8".
  const bool is_setting = letters == 1 && cells == 1 && line.find('=') != std::string_view::npos;
  return is_setting || (alphabet.size() == kMinAlphabet && letters > cells);
}

void TitleSkipper::skip(const SourceText& line, std::string_view expected) {
  constexpr int kMaxTitles = 10;
  const std::string_view text = without_comment(line.text);
  if (has_data(text) || ++count_ > kMaxTitles) {
    line.fail(fmt::format("{} begins no {}. If it is a title, put # before it", in_quotes(text),
                          expected));
  }
  control_->note(fmt::format("'{}' line {} is taken as a title", line.file, line.line));
}

}  // namespace nqueens::notation
