#include "host/engines/colour/engine.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "host/board/rules.hpp"
#include "host/engines/colour/gpu_check.hpp"
#include "host/engines/colour/gpu_workers.hpp"
#include "host/engines/colour/recount/recount.hpp"
#include "host/engines/colour/simd_search.hpp"
#include "host/system/gpus.hpp"

namespace nqueens::colour {
namespace {

/// From this size GPUs always pay off: no CPU finishes in a second, and timing a sample is slow.
constexpr int kMinSizeForGpus = 23;

/// From this size a count takes a card ten minutes, so a second of tuning costs nothing.
constexpr int kMinSizeToTune = 26;

class CpuCounter {
 public:
  explicit CpuCounter(Job job)
      : job_(std::move(job)), passes_(passes_of(job_.units->board(), job_.index_bits)) {}

  Uint128 count(UnitRange range, const std::stop_token& stop) {
    Uint128 solutions = 0;
    for (std::uint64_t unit = range.first; unit < end_of(range) && !stop.stop_requested(); ++unit) {
      batch_.clear();
      job_.units->add(job_.first_unit + unit, batch_);
      for (const ColourBoard& pass : passes_) {
        solutions += search_.count(pass, batch_, stop);
      }
    }
    return solutions;
  }

 private:
  Job job_;
  std::vector<ColourBoard> passes_;
  SearchBatch batch_;
  SimdSearch search_;
};

class ColourEngine final : public CountEngine {
 public:
  /// Counts `units` of the job's units, or all of them.
  ColourEngine(const Board& board, Job job, const CountOptions& options,
               std::optional<std::uint64_t> units = {})
      : job_(std::move(job)),
        units_(units.value_or(job_.units->size())),
        needs_gpus_(is_plain(board) && board.rows >= kMinSizeForGpus),
        options_(&options) {}

  [[nodiscard]] Engine engine() const override { return Engine::colour; }
  [[nodiscard]] std::uint64_t units() const override { return units_; }

  [[nodiscard]] GpuBenefit gpu_benefit() const override {
    // Timing a sample of the only unit would count the board twice.
    if (units() == 1) return GpuBenefit::none;
    return needs_gpus_ ? GpuBenefit::certain : GpuBenefit::unknown;
  }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    return [cpu = std::make_shared<CpuCounter>(job_)](
               UnitRange batch, const std::stop_token& stop) { return cpu->count(batch, stop); };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    Workers workers;
    for (const GpuInfo& gpu :
         trusted_gpus(options_->resources, options_->control, check_against_cpu)) {
      std::ranges::move(workers_of_gpu(gpu, job_), std::back_inserter(workers));
    }
    return workers;
  }

 private:
  Job job_;
  std::uint64_t units_;
  bool needs_gpus_;
  const CountOptions* options_;
};

}  // namespace

int latest_numbering(const Board& board) { return is_plain(board) && board.rows % 2 == 0 ? 2 : 1; }

std::uint64_t number_of_units(const Board& board, int numbering) {
  return make_units(board, numbering)->size();
}

std::unique_ptr<CountEngine> make_engine(const Board& board, const CountOptions& options,
                                         int numbering) {
  const Job job{.units = make_units(board, numbering),
                .tunes_gpus = is_plain(board) && board.rows >= kMinSizeToTune};
  return std::make_unique<ColourEngine>(board, job, options);
}

std::unique_ptr<CountEngine> make_audit(const Board& board, UnitRange units,
                                        const CountOptions& options, int numbering) {
  if (!requires_gpus(options.resources)) return make_recount(board, units, numbering);
  const Job job{.units = make_units(board, numbering, Route::flipped), .first_unit = units.first};
  return std::make_unique<ColourEngine>(board, job, options, units.size);
}

std::unique_ptr<CountEngine> make_cross_check(const Board& board, Backend /*backend*/,
                                              const CountOptions& options) {
  const Job job{.units = make_units(board, latest_numbering(board)),
                .index_bits = (board.rows / 2) - 2};
  return std::make_unique<ColourEngine>(board, job, options);
}

}  // namespace nqueens::colour
