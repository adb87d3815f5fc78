// Turns a file's bytes into UTF-8.
#pragma once

#include <iconv.h>

#include <optional>
#include <string>
#include <string_view>

namespace nqueens {

/// Decodes a file that is read in pieces. UTF-16 is converted by iconv. Any other file is copied
/// unchecked, so that a title in an 8-bit encoding does no harm. A byte-order mark is kept.
class TextDecoder {
 public:
  TextDecoder() = default;
  TextDecoder(const TextDecoder&) = delete;
  TextDecoder& operator=(const TextDecoder&) = delete;
  ~TextDecoder();

  /// Appends the next piece to `utf8`. An empty piece marks the end of the file. Throws
  /// `MachineError` if the system's iconv lacks UTF-16.
  void decode(std::string_view bytes, std::string& utf8);

 private:
  void choose_encoding();
  void convert(iconv_t converter, bool is_end, std::string& utf8);

  bool knows_encoding_ = false;
  std::optional<iconv_t> converter_;  ///< Only for UTF-16.
  std::string pending_;               ///< Bytes that are not yet decoded.
};

}  // namespace nqueens
