#include "cuda/runtime/nvtx_range.hpp"

#include <nvtx3/nvToolsExt.h>

namespace nqueens::cuda {

NvtxRange::NvtxRange(const char* name) { nvtxRangePushA(name); }

NvtxRange::~NvtxRange() { nvtxRangePop(); }

}  // namespace nqueens::cuda
