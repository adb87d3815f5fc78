#include "bench/gpu_model/disassemble.hpp"

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace gpu_model {

std::string disassemble(const std::string& program) {
  // Passed through the environment, the path needs no quoting.
  setenv("NQUEENS_PROGRAM", program.c_str(), 1);  // NOLINT(concurrency-mt-unsafe): one thread.
  // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed.
  std::FILE* pipe = popen(R"(cuobjdump -sass -arch sm_90 "$NQUEENS_PROGRAM")", "r");
  if (pipe == nullptr) throw std::runtime_error("cannot start cuobjdump");
  std::string listing;
  for (int c = std::fgetc(pipe); c != EOF; c = std::fgetc(pipe)) listing += static_cast<char>(c);
  if (pclose(pipe) != 0 || listing.find("Function") == std::string::npos) {
    throw std::runtime_error(
        "cannot read sm_90 code from " + program +
        ": it must be built for sm_90, and cuobjdump and nvdisasm must be on PATH (from the CUDA "
        "Toolkit, or conda-forge's cuda-cuobjdump and cuda-nvdisasm)");
  }
  return listing;
}

}  // namespace gpu_model
