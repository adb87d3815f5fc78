// Gives every parser the same text, however an editor or a spreadsheet saved the file. Normalised
// text is UTF-8 with no byte-order mark, with \n line ends, and with ASCII in place of typographic
// spaces, dashes and quotes.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "host/support/text_decoder.hpp"

namespace nqueens {

/// Normalises a file that is read in pieces. Throws `InputError` if the file is not text.
class TextNormaliser {
 public:
  /// `name` is the file's name, for the error message.
  explicit TextNormaliser(std::string name) : name_(std::move(name)) {}

  /// Appends the text of the next piece to `text`. A piece may end within a character, which is
  /// then held until the next call. An empty piece marks the end of the file.
  void normalise(std::string_view bytes, std::string& text);

 private:
  std::string name_;
  TextDecoder decoder_;
  std::string pending_;  ///< Decoded, but not yet appended.
};

/// Normalises a whole file with a `TextNormaliser`.
[[nodiscard]] std::string normalise_text(std::string_view bytes, std::string_view name);

}  // namespace nqueens
