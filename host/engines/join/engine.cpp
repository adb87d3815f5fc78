// The join as a `CountEngine`: divides the memory among CPU threads or GPU workers.
#include "host/engines/join/engine.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "cuda/runtime/devices.hpp"
#include "host/engines/join/cpu_join.hpp"
#include "host/engines/join/gpu_check.hpp"
#include "host/engines/join/gpu_worker.hpp"
#include "host/engines/join/units.hpp"
#include "host/system/gpus.hpp"
#include "host/system/memory.hpp"

namespace nqueens::join {
namespace {

// Fractions of the free memory: the defaults, and the maximum that the user can ask for.
constexpr double kDefaultHostShare = 0.5;
constexpr double kDefaultGpuShare = 0.8;
constexpr double kMaxShare = 0.9;

/// Up to this N batches are small, and a second worker keeps a GPU busy while the first prepares.
/// On larger boards it is better to give one worker all the memory.
constexpr int kMaxSizeForTwoWorkers = 25;

/// From this N a GPU is sure to pay: no CPU finishes in a second, and timing a sample is slow.
constexpr int kMinSizeForCertainGpuBenefit = 23;

class JoinEngine final : public CountEngine {
 public:
  JoinEngine(Units units, const CountOptions& options)
      : units_(std::make_shared<const Units>(std::move(units))), options_(&options) {}

  [[nodiscard]] Engine engine() const override { return Engine::join; }
  [[nodiscard]] std::uint64_t units() const override { return units_->size(); }

  [[nodiscard]] GpuBenefit gpu_benefit() const override {
    return units_->board_size() >= kMinSizeForCertainGpuBenefit ? GpuBenefit::certain
                                                                : GpuBenefit::unknown;
  }

  [[nodiscard]] CountBatch cpu_counter(int threads) const override {
    const auto joiner = std::make_shared<CpuJoin>(
        units_->row_sets(), limits(free_host_bytes_, kDefaultHostShare, threads));
    return [units = units_, joiner](UnitRange batch, const std::stop_token& stop) {
      return joiner->count(*units, batch, stop);
    };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    std::mutex mutex;
    std::map<int, double> free_bytes;
    const auto start = [&](int device) {
      check_against_cpu(device);
      const double free = cuda::free_gpu_bytes(device);
      const std::scoped_lock lock(mutex);
      free_bytes[device] = free;
    };
    const int workers_per_gpu = units_->board_size() <= kMaxSizeForTwoWorkers ? 2 : 1;
    Workers workers;
    for (const GpuInfo& gpu : trusted_gpus(options_->resources, options_->control, start)) {
      for (int i = 0; i < workers_per_gpu; ++i) {
        workers.push_back(gpu_worker(
            gpu, units_, limits(free_bytes[gpu.index], kDefaultGpuShare, workers_per_gpu)));
      }
    }
    return workers;
  }

 private:
  [[nodiscard]] detail::JoinLimits limits(double free_bytes, double default_share,
                                          int workers) const {
    constexpr double kMaxBytes = 0x1p60;
    const double wanted =
        options_->memory ? static_cast<double>(*options_->memory) : default_share * free_bytes;
    const double bytes = std::min({wanted, kMaxShare * free_bytes, kMaxBytes});
    return {.bytes = static_cast<std::size_t>(bytes / workers)};
  }

  std::shared_ptr<const Units> units_;
  const CountOptions* options_;
  double free_host_bytes_ = available_memory();
};

}  // namespace

std::unique_ptr<CountEngine> make_engine(const Board& board, const CountOptions& options) {
  return std::make_unique<JoinEngine>(Units(board.rows), options);
}

CrossCheck make_cross_check(int n, Backend /*backend*/, const CountOptions& options) {
  return {.engine = std::make_unique<JoinEngine>(Units::sliced(n), options), .slices = 2};
}

}  // namespace nqueens::join
