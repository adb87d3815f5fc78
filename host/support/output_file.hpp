#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace nqueens {

/// A file with no buffer, so that what is written outlives the process. Throws `MachineError`.
class OutputFile {
 public:
  enum class Mode : std::uint8_t { replace, append };

  OutputFile(std::filesystem::path path, Mode mode);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);

  /// So that it outlives a power cut too.
  void sync();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace nqueens
