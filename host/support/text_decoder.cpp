#include "host/support/text_decoder.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>

#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

constexpr std::size_t kUtf16UnitBytes = 2;

/// iconv's name for the encoding of a file that starts with these two bytes; null if not UTF-16.
const char* utf16_encoding(std::string_view start) {
  if (start == "\xFF\xFE") return "UTF-16LE";
  if (start == "\xFE\xFF") return "UTF-16BE";
  // docs/formats.md also promises UTF-16 with no byte-order mark, which iconv cannot recognise.
  // Such a file starts with an ASCII character, so exactly one of the two bytes is zero.
  if ((start[0] == 0) == (start[1] == 0)) return nullptr;
  return start[1] == 0 ? "UTF-16LE" : "UTF-16BE";
}

}  // namespace

TextDecoder::~TextDecoder() {
  if (converter_) iconv_close(*converter_);
}

void TextDecoder::decode(std::string_view bytes, std::string& utf8) {
  const bool is_end = bytes.empty();
  pending_ += bytes;
  if (!knows_encoding_ && pending_.size() >= kUtf16UnitBytes) choose_encoding();
  if (converter_) {
    convert(*converter_, is_end, utf8);
  } else if (knows_encoding_ || is_end) {
    utf8 += pending_;
    pending_.clear();
  }
}

void TextDecoder::choose_encoding() {
  knows_encoding_ = true;
  const char* encoding = utf16_encoding({pending_.data(), kUtf16UnitBytes});
  if (encoding == nullptr) return;
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw MachineError(
        fmt::format("this system's iconv cannot read {}; save the file as UTF-8", encoding));
  }
  converter_ = converter;
}

void TextDecoder::convert(iconv_t converter, bool is_end, std::string& utf8) {
  constexpr std::string_view kReplacementCharacter = "\uFFFD";
  char* in = pending_.data();
  std::size_t in_left = pending_.size();
  std::size_t out_left = in_left / kUtf16UnitBytes * 3;  // A unit gives at most 3 bytes.
  utf8.resize(utf8.size() + out_left);
  char* out = utf8.data() + utf8.size() - out_left;
  // EINVAL means that the input ends within a character, which the next piece may complete. An odd
  // byte at the end of the file, such as an appended newline, is dropped.
  while (iconv(converter, &in, &in_left, &out, &out_left) != 0 && in_left >= kUtf16UnitBytes &&
         (errno != EINVAL || is_end)) {
    // iconv stops at an unpaired surrogate. Replace it: to drop it could join two numbers.
    out += kReplacementCharacter.copy(out, out_left);
    out_left -= kReplacementCharacter.size();
    in += kUtf16UnitBytes;
    in_left -= kUtf16UnitBytes;
  }
  utf8.resize(utf8.size() - out_left);
  pending_.erase(0, pending_.size() - in_left);
}

}  // namespace nqueens
