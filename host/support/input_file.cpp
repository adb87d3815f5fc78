#include "host/support/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "nqueens/errors.hpp"

namespace nqueens {

InputFile::InputFile(const std::filesystem::path& path, std::stop_token stop)
    : name_(path.string()),
      stop_(std::move(stop)),
      descriptor_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY | O_CLOEXEC)),
      owns_descriptor_(path != "-") {
  if (descriptor_ < 0) fail();
}

InputFile::InputFile(int descriptor, std::string name)
    : name_(std::move(name)), descriptor_(descriptor) {}

InputFile::~InputFile() {
  if (owns_descriptor_) close(descriptor_);
}

std::size_t InputFile::append_to(std::string& bytes, std::size_t max_bytes) {
  // A pipe may stay silent for ever, so poll with a timeout and check for a stop in between.
  constexpr int kPollMilliseconds = 100;
  const std::size_t before = bytes.size();
  for (pollfd readable{descriptor_, POLLIN, 0}; !stop_.stop_requested();) {
    if (poll(&readable, 1, kPollMilliseconds) <= 0) continue;
    bytes.resize(before + max_bytes);
    const ssize_t got = read(descriptor_, bytes.data() + before, max_bytes);
    if (got < 0 && errno != EINTR && errno != EAGAIN) fail();
    bytes.resize(got < 0 ? before : before + got);
    if (got >= 0) break;
  }
  return bytes.size() - before;
}

void InputFile::fail() const {
  const std::string cause = std::generic_category().message(errno);
  throw InputError(fmt::format("cannot read '{}': {}", name_, cause));
}

}  // namespace nqueens
