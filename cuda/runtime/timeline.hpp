// The streams' side of gpu_timer.hpp.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "cuda/runtime/event.hpp"

namespace nqueens::cuda {

enum class Activity : std::uint8_t { transfer, kernel };

class Ledger;

/// One stream's activities that have not been waited for. With no meter running it does nothing.
class Timeline {
 public:
  void begin(Activity activity, cudaStream_t stream);
  void end(cudaStream_t stream);

  /// Once the stream has finished them all.
  void settle();

 private:
  struct Entry {
    std::shared_ptr<Ledger> ledger;
    Activity activity;
    Event begin;
    Event end;
  };

  std::vector<Entry> entries_;
  bool is_open_ = false;
};

}  // namespace nqueens::cuda
