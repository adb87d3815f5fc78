#include "host/io/config_file.hpp"

#include <fmt/format.h>

#include <regex>
#include <sstream>

#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// The text inside the quotes or, if it is unquoted, the text before any comment.
std::string_view unquoted(std::string_view text, const std::string& where) {
  text = trim(text);
  if (!text.starts_with('"') && !text.starts_with('\'')) {
    // A comment starts at a # or ; after a space, or at a ; with no number after it. Any other #
    // may be part of a file name, and any other ; separates list items, as in "1; 2".
    static const std::regex kComment(R"(\s[#;]|;(?! ?\d))");
    std::match_results<std::string_view::const_iterator> comment;
    if (!std::regex_search(text.begin(), text.end(), comment, kComment)) return text;
    return trim(text.substr(0, static_cast<std::size_t>(comment.position())));
  }
  const std::size_t closing = text.find(text.front(), 1);
  const std::string_view rest =
      closing == std::string_view::npos ? text : trim(text.substr(closing + 1));
  if (!rest.empty() && !rest.starts_with('#') && !rest.starts_with(';')) {
    throw InputError(fmt::format("{}: {} must be one value in one pair of quotes", where, text));
  }
  return text.substr(1, closing - 1);
}

bool is_open_list(std::string_view value) {
  return value.starts_with('[') && value.find(']') == std::string_view::npos;
}

bool is_ignored_line(std::string_view line) {
  const bool is_heading = line.starts_with('[') && line.find(']') < line.find('=');
  return fold_name(line).empty() || line.starts_with('#') || line.starts_with(';') ||
         line.starts_with("//") || is_heading;
}

}  // namespace

std::vector<ConfigEntry> parse_config(std::string_view text, std::string_view name,
                                      const std::function<bool(std::string_view)>& is_key) {
  std::vector<ConfigEntry> entries;
  std::istringstream lines{std::string(text)};
  int number = 0;
  bool skipped_a_title = false;
  for (std::string raw; std::getline(lines, raw);) {
    const std::string where = fmt::format("'{}' line {}", name, ++number);
    const std::string_view line = trim(raw);
    if (!entries.empty() && is_open_list(entries.back().value)) {
      entries.back().value.append(" ").append(line.substr(0, line.find('#')));
    } else if (is_ignored_line(line)) {
      continue;
    } else if (const std::size_t equals = line.find_first_of("=:");
               equals != std::string_view::npos) {
      entries.push_back({where, std::string(unquoted(line.substr(0, equals), where)),
                         std::string(unquoted(line.substr(equals + 1), where))});
    } else if (entries.empty() && !is_key(line.substr(0, line.find_first_of(" \t,;")))) {
      skipped_a_title = true;
    } else {
      throw InputError(fmt::format("{}: expected 'key = value', not '{}'", where, line));
    }
  }
  if (entries.empty() && skipped_a_title) {
    throw InputError(fmt::format("'{}' has no line of the form 'key = value'", name));
  }
  return entries;
}

}  // namespace nqueens
