// Finds the placements in the JSON objects that `solve`, `list`, `evolve` and other programs print.
#pragma once

#include <optional>
#include <vector>

#include "host/io/notation/row.hpp"
#include "host/io/notation/source.hpp"

namespace nqueens::notation {

struct JsonPlacements {
  std::vector<SourceText> lists;  ///< The text of the placements, from each object.
  DeclaredSettings declared;
};

/// The position of the first line that starts an object with named keys, or `kNotFound`.
[[nodiscard]] std::size_t find_json_object(std::string_view text);

/// Reads one object or several. Returns nothing if the first has no key that we know, and so should
/// be read like any other text. Throws `InputError`.
[[nodiscard]] std::optional<JsonPlacements> read_json_placements(const SourceText& source);

}  // namespace nqueens::notation
