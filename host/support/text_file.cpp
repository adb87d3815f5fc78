#include "host/support/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <system_error>
#include <utility>

#include "host/support/input_file.hpp"
#include "host/support/output_file.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using namespace std::string_view_literals;

/// Halves of a surrogate pair are kept as they are: only titles and comments have any.
std::string from_utf16(std::string_view bytes, bool little_endian) {
  std::string text;
  const auto put = [&text](unsigned byte) { text += static_cast<char>(byte); };
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const unsigned low = static_cast<unsigned char>(bytes[little_endian ? at : at + 1]);
    const unsigned high = static_cast<unsigned char>(bytes[little_endian ? at + 1 : at]);
    const unsigned unit = high << 8 | low;
    if (unit < 0x80) {
      put(unit);
      continue;
    }
    if (unit >= 0x800) put(0xE0 | unit >> 12);
    put(unit >= 0x800 ? 0x80 | (unit >> 6 & 0x3F) : 0xC0 | unit >> 6);
    put(0x80 | (unit & 0x3F));
  }
  return text;
}

constexpr auto kPlainForms =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\r\n", "\n"},
                                                                  {"\r", "\n"},
                                                                  {"\uFEFF", ""},
                                                                  {"\u200B", ""},
                                                                  {"\x1A", ""},
                                                                  {"\u00A0", " "},
                                                                  {"\u202F", " "},
                                                                  {"\u2013", "-"},
                                                                  {"\u2212", "-"},
                                                                  {"\u2018", "'"},
                                                                  {"\u2019", "'"},
                                                                  {"\u201C", "\""},
                                                                  {"\u201D", "\""}});

constexpr std::size_t kLongestForm = 3;

constexpr bool may_begin_form(char byte) {
  return byte == '\r' || byte == '\x1A' || static_cast<unsigned char>(byte) >= 0x80;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
  constexpr std::size_t kBlockBytes = 1 << 16;
  InputFile file(path);
  std::string bytes;
  std::error_code no_size;
  bool too_large = std::filesystem::file_size(path, no_size) > most_bytes && !no_size;
  while (!too_large && file.append_to(bytes, kBlockBytes) > 0)
    too_large = bytes.size() > most_bytes;
  if (too_large) {
    throw InputError(
        fmt::format("'{}' is larger than the limit of {} MiB", path.string(), most_bytes >> 20));
  }
  return bytes;
}

void TextDecoder::decode(std::string_view bytes, std::string& text) {
  const bool is_end = bytes.empty();
  undecoded_ += bytes;
  if (encoding_ == Encoding::unknown && undecoded_.size() >= 2) {
    const bool little =
        undecoded_.starts_with("\xFF\xFE") || (undecoded_[0] != 0 && undecoded_[1] == 0);
    const bool big =
        undecoded_.starts_with("\xFE\xFF") || (undecoded_[0] == 0 && undecoded_[1] != 0);
    encoding_ = big ? Encoding::utf16_big : Encoding::utf8;
    if (little) encoding_ = Encoding::utf16_little;
  }
  if (encoding_ == Encoding::utf16_little || encoding_ == Encoding::utf16_big) {
    utf8_ += from_utf16(undecoded_, encoding_ == Encoding::utf16_little);
    undecoded_.erase(0, undecoded_.size() / 2 * 2);
  } else if (encoding_ == Encoding::utf8 || is_end) {
    utf8_ += undecoded_;
    undecoded_.clear();
  }
  if (utf8_.find('\0') != std::string::npos) {
    throw InputError(fmt::format("'{}' is not a text file; save it as plain text or CSV", name_));
  }

  std::string_view rest = utf8_;
  while (!rest.empty()) {
    const auto plain =
        static_cast<std::size_t>(std::ranges::find_if(rest, may_begin_form) - rest.begin());
    text += rest.substr(0, plain);
    rest.remove_prefix(plain);
    if (rest.empty() || (rest.size() < kLongestForm && !is_end)) break;
    const auto* form = std::ranges::find_if(
        kPlainForms, [&](const auto& each) { return rest.starts_with(each.first); });
    text += form == kPlainForms.end() ? rest.substr(0, 1) : form->second;
    rest.remove_prefix(form == kPlainForms.end() ? 1 : form->first.size());
  }
  utf8_.erase(0, utf8_.size() - rest.size());
}

std::string normalise_text(std::string_view bytes, std::string_view name) {
  constexpr std::size_t kPieceBytes = 1 << 20;
  TextDecoder decoder{std::string(name)};
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes) {
    decoder.decode(bytes.substr(at, kPieceBytes), text);
  }
  decoder.decode({}, text);
  return text;
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  const std::filesystem::path draft = path.string() + ".new";
  std::error_code error;
  try {
    OutputFile file(draft, OutputFile::Mode::replace);
    file.write(contents);
    file.sync();
  } catch (const MachineError&) {
    std::filesystem::remove(draft, error);
    throw;
  }
  std::filesystem::rename(draft, path, error);
  if (error)
    throw MachineError(fmt::format("cannot write '{}': {}", path.string(), error.message()));
}

void make_directory(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error)
    throw MachineError(
        fmt::format("cannot make the folder '{}': {}", path.string(), error.message()));
}

std::string_view trim(std::string_view text) {
  constexpr auto kBlanks = " \t\r\n"sv;
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string folded(std::string_view name) {
  std::string letters;
  for (const char character : name) {
    const auto code = static_cast<unsigned char>(character);
    if (std::isalnum(code) != 0 || code >= 0x80) letters += static_cast<char>(std::tolower(code));
  }
  return letters;
}

}  // namespace nqueens
