// Reads config files: flat TOML or INI, and the looser forms that people type.
//
// No library reads all that docs/formats.md allows, so the parser is ours:
//  - toml++ 3.3 refuses `key: value`, a title, `;` comments, and unquoted values such as 50%.
//  - inih 55 refuses a title and a list over several lines, keeps quotes and `# comments` in the
//    value, and takes an indented key as part of the value above it.
//  - CLI11 2.1 takes `key: value` and a title for flags, splits 0,5 in two, cuts a file name at
//    `#`, and gives no line numbers.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

struct ConfigEntry {
  std::string where;  ///< For messages: "'run.toml' line 3"
  std::string key;
  std::string value;
};

/// Reads `key = value` and `key: value` lines, and skips comments and section headings. Other lines
/// before the first entry are skipped as titles, unless `is_key` accepts their first word. Throws
/// `InputError`.
[[nodiscard]] std::vector<ConfigEntry> parse_config(
    std::string_view text, std::string_view name,
    const std::function<bool(std::string_view)>& is_key);

}  // namespace nqueens
