#pragma once

#include <cstddef>
#include <filesystem>
#include <stop_token>
#include <string>

namespace nqueens {

/// A file or pipe, read a piece at a time. Throws `InputError`.
class InputFile {
 public:
  /// "-" is stdin. A stop is taken as the end of the file.
  explicit InputFile(const std::filesystem::path& path, std::stop_token stop = {});
  /// Reads on from where the descriptor stands, and leaves it open.
  InputFile(int descriptor, std::string name);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Returns how many it added, which is 0 only at the end.
  std::size_t append_to(std::string& bytes, std::size_t most);

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::stop_token stop_;
  int descriptor_;
  bool is_own_ = false;
};

}  // namespace nqueens
