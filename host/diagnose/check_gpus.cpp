// Checks every GPU against the CPU, with each engine, the estimator and the genetic algorithm.
#include "cuda/runtime/devices.hpp"
#include "host/engines/table.hpp"
#include "host/genetic/conflicts/gpu_check.hpp"
#include "host/genetic/evolve/gpu_check.hpp"
#include "host/smc/run.hpp"
#include "host/system/gpus.hpp"
#include "host/system/nvml.hpp"
#include "nqueens/machine.hpp"

namespace nqueens {

GpuList check_gpus() {
  GpuList list = cuda::visible_gpus();
  probe_gpus(list.gpus, [](int device) {
    for (const EngineInfo& info : all_engines()) {
      if (info.runs_on_gpus()) info.check_gpu(device);
    }
    smc::check_against_cpu(device);
    genetic::check_all_against_cpu(device);
    genetic::check_scorer(device);
  });
  Nvml().name_driver(list);
  return list;
}

}  // namespace nqueens
