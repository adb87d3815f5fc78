// Placements as people write them. A list of numbers is read as it comes, so it may be of any
// length; the other forms are read whole.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/notation/source.hpp"
#include "nqueens/board.hpp"

namespace nqueens::notation {

struct Extent {
  int rows = 0;
  int columns = 0;

  bool operator==(const Extent&) const = default;
};

/// One placement, in the file's own numbering.
struct Written {
  std::string_view form;
  std::uint64_t line = 0;
  bool is_numbered = true;  ///< Its base is the writer's choice. If not, it is 0.
  std::optional<Extent> extent{};
  /// Either each row's column, or the queens' squares.
  std::vector<int> list{};
  std::vector<Square> squares{};
};

/// What a file says about all of its placements.
struct Declared {
  std::optional<Extent> extent{};
  std::optional<int> queens{};
  std::optional<int> base{};
};

struct Reader {
  /// It starts as what the user said, which settles some ambiguities, and the file adds to it.
  Declared declared{};
  std::function<void(Written)> take{};
  Control control{};
};

/// Adds normalised text to its argument. False at the end.
using MoreText = std::function<bool(std::string&)>;

/// Throws `InputError`, with the line and the cause.
void read_placements(std::string_view file, const MoreText& more, Reader& reader);

}  // namespace nqueens::notation
