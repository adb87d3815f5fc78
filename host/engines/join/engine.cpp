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

// Of what is free: the share taken by default, and the most that can be asked for.
constexpr double kUsualHostShare = 0.5;
constexpr double kUsualGpuShare = 0.8;
constexpr double kMaxShare = 0.9;

/// Up to here batches are small, and a second worker keeps a GPU busy while the first prepares.
/// Beyond, a unit needs the memory more.
constexpr int kLargestForTwoWorkers = 25;

/// No CPU counts this in a second, and a sample of it would be slow.
constexpr int kMinSurelyLong = 23;

class JoinEngine final : public CountEngine {
 public:
  JoinEngine(Units units, const CountOptions& options)
      : units_(std::make_shared<const Units>(std::move(units))), options_(&options) {}

  [[nodiscard]] Engine engine() const override { return Engine::join; }
  [[nodiscard]] std::uint64_t units() const override { return units_->size(); }

  [[nodiscard]] GpuBenefit gpu_benefit() const override {
    return units_->board_size() >= kMinSurelyLong ? GpuBenefit::certain : GpuBenefit::unknown;
  }

  [[nodiscard]] CountBatch cpu_counter(int threads) const override {
    const auto joiner = std::make_shared<CpuJoin>(
        units_->row_sets(), limits(free_host_bytes_, kUsualHostShare, threads));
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
    const int each = units_->board_size() <= kLargestForTwoWorkers ? 2 : 1;
    Workers workers;
    for (const GpuInfo& gpu : trusted_gpus(options_->resources, options_->control, start)) {
      for (int i = 0; i < each; ++i) {
        workers.push_back(
            gpu_worker(gpu, units_, limits(free_bytes[gpu.index], kUsualGpuShare, each)));
      }
    }
    return workers;
  }

 private:
  [[nodiscard]] detail::JoinLimits limits(double free_bytes, double usual_share,
                                          int workers) const {
    constexpr double kAnyMachine = 0x1p60;
    const double wanted =
        options_->memory ? static_cast<double>(*options_->memory) : usual_share * free_bytes;
    const double bytes = std::min({wanted, kMaxShare * free_bytes, kAnyMachine});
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
