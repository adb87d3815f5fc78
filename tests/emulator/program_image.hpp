// Finds the running program's thread-local variables, and the source lines of its instructions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace emulator {

/// The calling thread's copy of the program's thread-local variables.
[[nodiscard]] std::span<const std::byte> thread_local_storage();

/// An instruction's address, relative to the program's load address.
[[nodiscard]] std::uint32_t code_offset(const void* instruction);

/// FILE:LINE of the call that returns to this offset. Without addr2line, the offset in hexadecimal.
[[nodiscard]] std::string source_line(std::uint32_t return_offset);

}  // namespace emulator
