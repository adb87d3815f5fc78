// Where things lie in the running program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace emulator {

/// The calling thread's copy of the program's thread-local variables.
[[nodiscard]] std::span<const std::byte> thread_local_storage();

/// An instruction's address, less that at which the program was loaded.
[[nodiscard]] std::uint32_t code_offset(const void* instruction);

/// FILE:LINE of the call that returns to this offset. Without addr2line, the offset in hexadecimal.
[[nodiscard]] std::string source_line(std::uint32_t return_offset);

}  // namespace emulator
