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
      is_own_(path != "-") {
  if (descriptor_ < 0) fail();
}

InputFile::InputFile(int descriptor, std::string name)
    : name_(std::move(name)), descriptor_(descriptor) {}

InputFile::~InputFile() {
  if (is_own_) close(descriptor_);
}

std::size_t InputFile::append_to(std::string& bytes, std::size_t most) {
  // A pipe may have nothing to say for ever.
  constexpr int kPatienceMilliseconds = 100;
  const std::size_t before = bytes.size();
  for (pollfd readable{descriptor_, POLLIN, 0}; !stop_.stop_requested();) {
    if (poll(&readable, 1, kPatienceMilliseconds) <= 0) continue;
    bytes.resize(before + most);
    const ssize_t got = read(descriptor_, bytes.data() + before, most);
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
