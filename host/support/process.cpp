#include "host/support/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "host/support/input_file.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

[[noreturn]] void cannot_start(const std::string& program, int cause) {
  throw MachineError(
      fmt::format("cannot start {}: {}", program, std::generic_category().message(cause)));
}

/// Unlike a pipe it is never full, so neither side waits for the other.
class MemoryFile {
 public:
  MemoryFile(std::string_view contents, const std::string& program)
      : descriptor_(memfd_create("nqueens", MFD_CLOEXEC)) {
    if (descriptor_ >= 0 &&
        std::cmp_equal(pwrite(descriptor_, contents.data(), contents.size(), 0), contents.size()))
      return;
    const int cause = errno;
    close(descriptor_);
    cannot_start(program, cause);
  }
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  [[nodiscard]] int descriptor() const { return descriptor_; }

  [[nodiscard]] std::string contents() const {
    lseek(descriptor_, 0, SEEK_SET);
    InputFile file(descriptor_, "a program's output");
    std::string bytes;
    while (file.append_to(bytes, 1 << 16) > 0) {
    }
    return bytes;
  }

 private:
  int descriptor_;
};

bool succeeds(pid_t child, const std::stop_token& stop) {
  siginfo_t ended{};
  {
    // It is not reaped until this can no longer fire, so its number is still its own.
    const std::stop_callback end_it(stop, [child] { kill(child, SIGTERM); });
    while (waitid(P_PID, child, &ended, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
    }
  }
  waitpid(child, nullptr, 0);
  return ended.si_code == CLD_EXITED && ended.si_status == 0;
}

}  // namespace

std::optional<ProcessResult> run_process(std::vector<std::string> words,
                                         const ProcessOptions& options) {
  const MemoryFile input(options.input, words[0]);
  const MemoryFile output("", words[0]);
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();

  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
  posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) return std::nullopt;
  if (error != 0) cannot_start(words[0], error);
  return ProcessResult{succeeds(child, options.stop), output.contents()};
}

}  // namespace nqueens
