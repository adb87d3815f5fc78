// Reads a file or a pipe in pieces, and can be stopped while it waits.
#pragma once

#include <cstddef>
#include <filesystem>
#include <stop_token>
#include <string>

namespace nqueens {

/// Throws `InputError` if the file cannot be opened or read.
class InputFile {
 public:
  /// "-" is stdin. A stop request is treated as the end of the file.
  explicit InputFile(const std::filesystem::path& path, std::stop_token stop = {});
  /// Reads from the descriptor's current position, and does not close it.
  InputFile(int descriptor, std::string name);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Whether the end that `append_to` reports may be only a stop.
  [[nodiscard]] bool was_stopped() const { return stop_.stop_requested(); }

  /// Returns the number of bytes appended, which is 0 only at the end of the file.
  std::size_t append_to(std::string& bytes, std::size_t max_bytes);

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::stop_token stop_;
  int descriptor_;
  bool owns_descriptor_ = false;
};

}  // namespace nqueens
