// Unbuffered output to a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace nqueens {

/// Each write goes straight to the kernel, so it survives if the process is killed. Throws
/// `MachineError`.
class OutputFile {
 public:
  enum class Mode : std::uint8_t { replace, append };

  OutputFile(std::filesystem::path path, Mode mode);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);

  /// Flushes the file to the disk, so that it also survives a power cut.
  void sync();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace nqueens
