#include "cuda/runtime/devices.hpp"
#include "host/count/backtrack/gpu_check.hpp"
#include "host/count/join/gpu_check.hpp"
#include "host/evolve/gpu_check.hpp"
#include "host/machine/gpus.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {

GpuList check_gpus() {
  GpuList list = cuda::visible_gpus();
  try_out(list.gpus, [](int device) {
    static_cast<void>(backtrack::checked_counters(device));
    join::check_against_cpu(device);
    genetic::check_against_cpu(device);
  });
  return list;
}

}  // namespace nqueens
