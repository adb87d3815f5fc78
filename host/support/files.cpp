#include "host/support/files.hpp"

#include <fmt/format.h>

#include <system_error>

#include "host/support/input_file.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  constexpr std::size_t kBlockBytes = 1 << 16;
  InputFile file(path);
  std::string bytes;
  std::error_code no_size;
  bool too_large = std::filesystem::file_size(path, no_size) > max_bytes && !no_size;
  while (!too_large && file.append_to(bytes, kBlockBytes) > 0) too_large = bytes.size() > max_bytes;
  if (too_large) {
    throw InputError(
        fmt::format("'{}' is larger than the limit of {} MiB", path.string(), max_bytes >> 20));
  }
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  write_file_with(path, [&](OutputFile& file) { file.write(contents); });
}

void write_file_with(const std::filesystem::path& path,
                     const std::function<void(OutputFile&)>& write) {
  const std::filesystem::path temporary = path.string() + ".new";
  std::error_code error;
  try {
    OutputFile file(temporary, OutputFile::Mode::replace);
    write(file);
    file.sync();
  } catch (const MachineError&) {
    std::filesystem::remove(temporary, error);
    throw;
  }
  std::filesystem::rename(temporary, path, error);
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

}  // namespace nqueens
