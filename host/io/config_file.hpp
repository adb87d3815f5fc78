// The flat part of TOML and INI that settings need, read as leniently as it is typed.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

struct ConfigEntry {
  std::string where;  ///< "'run.toml' line 3"
  std::string key;
  std::string value;
};

/// Reads `key = value` and `key: value` lines. It skips comments, section headings, and lines of
/// title before the first entry, unless they begin with a word that `is_key`. Throws `InputError`.
[[nodiscard]] std::vector<ConfigEntry> parse_config(
    std::string_view text, std::string_view name,
    const std::function<bool(std::string_view)>& is_key);

}  // namespace nqueens
