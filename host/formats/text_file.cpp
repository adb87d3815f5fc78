#include "host/formats/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include "host/formats/output_file.hpp"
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

std::string to_utf8(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || (bytes.size() >= 2 && bytes[0] != 0 && bytes[1] == 0)) {
    return from_utf16(bytes, true);
  }
  if (bytes.starts_with("\xFE\xFF") || (bytes.size() >= 2 && bytes[0] == 0 && bytes[1] != 0)) {
    return from_utf16(bytes, false);
  }
  return std::string(bytes);
}

constexpr auto kPlainForms =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"\r\n", "\n"},
                                                                  {"\r", "\n"},
                                                                  {"\uFEFF", ""},
                                                                  {"\u200B", ""},
                                                                  {"\x1A", ""},
                                                                  {"\u00A0", " "},
                                                                  {"\u202F", " "},
                                                                  {"\u2018", "'"},
                                                                  {"\u2019", "'"},
                                                                  {"\u201C", "\""},
                                                                  {"\u201D", "\""}});

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes) {
  const auto close = [](std::FILE* file) {
    if (file != stdin) static_cast<void>(std::fclose(file));
  };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rbe"));
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0 &&
         bytes.size() <= most_bytes) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(
        fmt::format("cannot read '{}': {}", path.string(), std::generic_category().message(errno)));
  }
  if (bytes.size() > most_bytes) {
    throw InputError(
        fmt::format("'{}' is larger than the limit of {} MiB", path.string(), most_bytes >> 20));
  }
  return bytes;
}

std::string normalise_text(std::string_view bytes, std::string_view name) {
  const std::string utf8 = to_utf8(bytes);
  if (utf8.find('\0') != std::string::npos) {
    throw InputError(fmt::format("'{}' is not a text file; save it as plain text or CSV", name));
  }
  std::string text;
  text.reserve(utf8.size());
  for (std::string_view rest = utf8; !rest.empty();) {
    const auto* form = std::ranges::find_if(
        kPlainForms, [&](const auto& each) { return rest.starts_with(each.first); });
    text += form == kPlainForms.end() ? rest.substr(0, 1) : form->second;
    rest.remove_prefix(form == kPlainForms.end() ? 1 : form->first.size());
  }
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
