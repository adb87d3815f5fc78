// Reads a kernel's machine code (SASS) from the listing that `cuobjdump -sass` prints, and finds
// its loops and functions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpu_model {

struct Instruction {
  std::uint32_t address = 0;
  std::string opcode;     ///< "LDS"
  std::string modifiers;  ///< ".128"
  std::optional<std::uint32_t> branch_target;
  std::optional<std::uint32_t> call_target{};
  std::string operands{};
  bool is_predicated = false;
};

using Code = std::vector<Instruction>;

/// The first function whose name contains `kernel`. Throws if there is none.
[[nodiscard]] Code read_kernel(const std::string& listing, std::string_view kernel);

struct HotLoop {
  Code body;      ///< The kernel's longest run with no branch in or out: the unrolled trips.
  Code overhead;  ///< The other code of every iteration: the test and the jump back.
  Code detours;   ///< The rest of the loop, which runs only now and then.
};

/// Throws if the longest run is in no loop.
[[nodiscard]] HotLoop find_hot_loop(const Code& code);

/// The loops that have no other loop inside them.
[[nodiscard]] std::vector<Code> innermost_loops(const Code& code);

/// The shortest loop that contains the address and has more than `longer_than` instructions. Throws
/// if there is none.
[[nodiscard]] Code loop_around(const Code& code, std::uint32_t address,
                               std::size_t longer_than = 0);

/// The functions that the kernel calls.
[[nodiscard]] std::vector<Code> called_functions(const Code& code);

/// `code` less the instructions of `part`.
[[nodiscard]] Code without(Code code, const Code& part);

}  // namespace gpu_model
