#include "host/support/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens {

OutputFile::OutputFile(std::filesystem::path path, Mode mode)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(),
                       O_WRONLY | O_CREAT | O_CLOEXEC | (mode == Mode::append ? O_APPEND : O_TRUNC),
                       0666)) {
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
