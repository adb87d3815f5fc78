// Reads a file of placements in any of the forms of docs/formats.md. Lists of numbers are streamed,
// so they may be of any length. The other forms are read whole.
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
struct ParsedPlacement {
  std::string_view form;  ///< The name of the form, for the user.
  std::uint64_t line = 0;
  bool may_be_one_based = true;  ///< Whether it may be 0- or 1-based. If false, it is 0-based.
  std::optional<Extent> extent{};
  /// Only one of these is filled: the queen's column in each row, or the queens' squares.
  std::vector<int> list{};
  std::vector<Square> squares{};
};

/// Settings that hold for every placement in a file.
struct DeclaredSettings {
  std::optional<Extent> extent{};
  std::optional<int> queens{};
  std::optional<int> base{};
};

/// What every reader of a form is given.
struct ReadContext {
  /// Starts as the user's options, which resolve some ambiguities. The file may add to it.
  DeclaredSettings declared{};
  std::function<void(ParsedPlacement)> on_placement{};
  Control control{};
};

/// Appends the next piece of normalised text to its argument. Returns false at the end of the file.
using TextSupplier = std::function<bool(std::string&)>;

/// Passes each placement to `context.on_placement`. Throws an `InputError` with the line and cause.
void read_placements(std::string_view file, const TextSupplier& more, ReadContext& context);

}  // namespace nqueens::notation
