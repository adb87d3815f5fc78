#include "host/engines/colour/engine.hpp"

#include <memory>
#include <vector>

#include "host/board/rules.hpp"
#include "host/engines/colour/batch.hpp"
#include "host/engines/colour/gpu_check.hpp"
#include "host/engines/colour/gpu_counter.hpp"
#include "host/engines/colour/shared_gpu_check.hpp"
#include "host/engines/colour/simd_search.hpp"
#include "host/engines/colour/units.hpp"
#include "host/engines/lazy_gpu_counter.hpp"
#include "host/system/gpus.hpp"

namespace nqueens::colour {
namespace {

/// While one worker's launch runs, the others list prefixes. Their launches also use the
/// multiprocessors that fall idle as it ends.
constexpr int kWorkersPerGpu = 3;

/// The workers share the card, so a batch is a quarter of a second of the whole card's work.
constexpr double kSharedBatchSeconds = kGpuBatchSeconds * kWorkersPerGpu;

/// From this size GPUs always pay off: no CPU finishes in a second, and timing a sample is slow.
constexpr int kMinSizeForGpus = 23;

class CpuCounter {
 public:
  CpuCounter(std::shared_ptr<const Units> units, int index_bits)
      : units_(std::move(units)), passes_(passes_of(units_->board(), index_bits)) {}

  Uint128 count(UnitRange range, const std::stop_token& stop) {
    Uint128 solutions = 0;
    for (std::uint64_t unit = range.first; unit < end_of(range) && !stop.stop_requested(); ++unit) {
      batch_.clear();
      add_tile(*units_, (*units_)[unit], batch_);
      for (const detail::ColourBoard& pass : passes_) {
        solutions += search_.count(pass, batch_, stop);
      }
    }
    return solutions;
  }

 private:
  std::shared_ptr<const Units> units_;
  std::vector<detail::ColourBoard> passes_;
  detail::TripleBatch batch_;
  SimdSearch search_;
};

class ColourEngine final : public CountEngine {
 public:
  ColourEngine(const Board& board, int index_bits, const CountOptions& options)
      : units_(std::make_shared<const Units>(board)),
        index_bits_(index_bits),
        needs_gpus_(is_plain(board) && board.rows >= kMinSizeForGpus),
        options_(&options) {}

  [[nodiscard]] Engine engine() const override { return Engine::colour; }
  [[nodiscard]] std::uint64_t units() const override { return units_->size(); }

  [[nodiscard]] GpuBenefit gpu_benefit() const override {
    // Timing a sample of the only unit would count the board twice.
    if (units() == 1) return GpuBenefit::none;
    return needs_gpus_ ? GpuBenefit::certain : GpuBenefit::unknown;
  }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    return [cpu = std::make_shared<CpuCounter>(units_, index_bits_)](
               UnitRange batch, const std::stop_token& stop) { return cpu->count(batch, stop); };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    Workers workers;
    for (const GpuInfo& gpu :
         trusted_gpus(options_->resources, options_->control, check_against_cpu)) {
      const auto check =
          std::make_shared<SharedGpuCheck>([device = gpu.index] { check_against_cpu(device); });
      for (int i = 0; i < kWorkersPerGpu; ++i) workers.push_back(gpu_worker(gpu, check));
    }
    return workers;
  }

 private:
  [[nodiscard]] std::unique_ptr<Worker> gpu_worker(
      const GpuInfo& gpu, const std::shared_ptr<SharedGpuCheck>& check) const {
    const auto count_batch = [counter =
                                  lazy_gpu_counter<GpuCounter>(units_, gpu.index, index_bits_),
                              check](UnitRange batch, const std::stop_token& stop) {
      const Uint128 solutions = counter(batch, stop);
      check->note_batch();
      return solutions;
    };
    return timed_worker(device_of(gpu), count_batch, kSharedBatchSeconds,
                        [check] { check->run_if_needed(); });
  }

  std::shared_ptr<const Units> units_;
  int index_bits_;
  bool needs_gpus_;
  const CountOptions* options_;
};

}  // namespace

std::unique_ptr<CountEngine> make_engine(const Board& board, const CountOptions& options) {
  return std::make_unique<ColourEngine>(board, detail::kMaxQuarterSide, options);
}

CrossCheck make_cross_check(int n, Backend /*backend*/, const CountOptions& options) {
  return {std::make_unique<ColourEngine>(checked(Board::square(n)), (n / 2) - 2, options)};
}

}  // namespace nqueens::colour
