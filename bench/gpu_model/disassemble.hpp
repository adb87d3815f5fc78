// Runs cuobjdump on a build of the program.
#pragma once

#include <string>

namespace gpu_model {

/// The program's machine code for sm_90, as `cuobjdump -sass` lists it. Throws if there is none.
[[nodiscard]] std::string disassemble(const std::string& program);

}  // namespace gpu_model
