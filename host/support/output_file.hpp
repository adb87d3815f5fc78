// Unbuffered output to a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace nqueens {

/// Whether the path is a pipe, a device such as /dev/null, or a name for stdout or stderr. Writing
/// to one replaces nothing.
[[nodiscard]] bool is_stream(const std::filesystem::path& path);

/// Each write goes straight to the kernel, so it survives if the process is killed. Throws
/// `MachineError`.
class OutputFile {
 public:
  enum class Mode : std::uint8_t {
    replace,
    append,
    create,  ///< Fails if the file exists.
  };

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
