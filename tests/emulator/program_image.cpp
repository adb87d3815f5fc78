#include "tests/emulator/program_image.hpp"

#include <fmt/format.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>

namespace emulator {
namespace {

dl_phdr_info main_program() {
  dl_phdr_info program{};
  dl_iterate_phdr(
      [](dl_phdr_info* first, std::size_t /*size*/, void* out) {
        *static_cast<dl_phdr_info*>(out) = *first;
        return 1;
      },
      &program);
  return program;
}

}  // namespace

std::span<const std::byte> thread_local_storage() {
  const dl_phdr_info program = main_program();
  for (const auto& segment : std::span(program.dlpi_phdr, program.dlpi_phnum)) {
    if (segment.p_type == PT_TLS) {
      return {static_cast<const std::byte*>(program.dlpi_tls_data), segment.p_memsz};
    }
  }
  return {};
}

std::uint32_t code_offset(const void* instruction) {
  static const std::uintptr_t base = main_program().dlpi_addr;
  return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(instruction) - base);
}

std::string source_line(std::uint32_t return_offset) {
  std::string offset = fmt::format("{:#x}", return_offset - 1);
  // Of the inlined calls, take the innermost that is in neither the C++ library nor our CUDA
  // header.
  const std::string command = fmt::format(
      "addr2line -i -e /proc/{}/exe {} 2>/dev/null | grep -v -e '/c++/' -e cuda_runtime.h -e '^?'",
      getpid(), offset);
  FILE* output = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  if (output == nullptr) return offset;
  std::array<char, 1024> line{};
  const bool found = std::fgets(line.data(), line.size(), output) != nullptr;
  pclose(output);
  if (!found) return offset;
  const std::string text = line.data();
  const std::size_t end = std::min(text.find(" (discriminator"), text.find('\n'));
  return std::filesystem::path(text.substr(0, end)).lexically_normal();
}

}  // namespace emulator
