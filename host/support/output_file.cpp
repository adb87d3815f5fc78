#include "host/support/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <system_error>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

std::optional<int> standard_stream_named(const std::filesystem::path& path) {
  if (path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1")
    return STDOUT_FILENO;
  if (path == "/dev/stderr" || path == "/dev/fd/2" || path == "/proc/self/fd/2")
    return STDERR_FILENO;
  return std::nullopt;
}

int open_to_write(const std::filesystem::path& path, OutputFile::Mode mode) {
  // Opening /dev/stdout anew would empty the file that stdout goes to, and write over its text.
  if (const auto stream = standard_stream_named(path)) return fcntl(*stream, F_DUPFD_CLOEXEC, 0);
  int flags = O_TRUNC;
  if (mode == OutputFile::Mode::append) flags = O_APPEND;
  if (mode == OutputFile::Mode::create) flags = O_EXCL;
  return open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666);
}

}  // namespace

bool is_stream(const std::filesystem::path& path) {
  std::error_code unknown;
  return standard_stream_named(path) || std::filesystem::is_fifo(path, unknown) ||
         std::filesystem::is_character_file(path, unknown);
}

OutputFile::OutputFile(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), descriptor_(open_to_write(path_, mode)) {
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() { close(descriptor_); }

void OutputFile::write(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor_, text.data(), text.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void OutputFile::sync() {
  if (fsync(descriptor_) != 0) fail();
}

void OutputFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw MachineError(fmt::format("cannot write '{}': {}", path_.string(), cause));
}

}  // namespace nqueens
