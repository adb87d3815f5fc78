#include "cuda/runtime/stage.hpp"

#include <nvtx3/nvToolsExt.h>

namespace nqueens::cuda {

Stage::Stage(const char* name) { nvtxRangePushA(name); }

Stage::~Stage() { nvtxRangePop(); }

}  // namespace nqueens::cuda
