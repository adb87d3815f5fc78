// Results go to stdout, and everything else to stderr.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

namespace nqueens::cli {

/// Writes and flushes. A reader that has left is no error. Any other failure is a `MachineError`
/// that carries the text, so that a result is not lost with it.
void print_result(std::string_view text);

[[nodiscard]] bool stdout_is_terminal();

/// Whatever reads stdout has left, so the program may as well end.
class ReaderLeft : public std::exception {};

/// For a result too long to hold. Throws `ReaderLeft`, or `MachineError` if a write fails.
class ResultStream {
 public:
  void write(std::string_view text);

  /// For the caller to fill, and then say how far.
  [[nodiscard]] char* room_for(std::size_t bytes) {
    if (size_ + bytes > buffer_.size()) make_room(bytes);
    return buffer_.data() + size_;
  }
  void filled_to(const char* end) { size_ = static_cast<std::size_t>(end - buffer_.data()); }

  /// Of what was just written.
  void replace_last(char c) { buffer_[size_ - 1] = c; }

  void flush();

 private:
  void make_room(std::size_t bytes);

  std::string buffer_;
  std::size_t size_ = 0;
};

/// Never fails: a lost message must not end a long run.
void print_to_stderr(std::string_view text) noexcept;

/// A line of its own, after the program's name.
void print_message(std::string_view message) noexcept;

}  // namespace nqueens::cli
