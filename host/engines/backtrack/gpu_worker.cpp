#include "host/engines/backtrack/gpu_worker.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "cuda/backtrack/shape_counter.hpp"
#include "cuda/runtime/nvtx_range.hpp"
#include "host/engines/backtrack/prefixes.hpp"
#include "host/schedule/batch_sizer.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/gpus.hpp"

namespace nqueens::backtrack {
namespace {

/// A batch aims to fill this fraction of the counter's list of shapes, so that few batches spill
/// into a second, short list.
constexpr double kListFill = 0.8;

/// A short batch keeps stops quick, and keeps other GPUs from idling at the end of a count.
constexpr double kMaxBatchSeconds = 0.25;

/// A batch of units being counted on one stream. A batch may need several lists of prefixes, and a
/// list may need several launches.
class StreamBatch {
 public:
  StreamBatch(UnitRange units, PrefixStream prefixes, cuda::ShapeCounter& counter)
      : units_(units), prefixes_(std::move(prefixes)), counter_(&counter) {}

  /// Waits for the launch in flight, if any, and starts the next. Returns false if the batch is
  /// finished or stopped.
  bool advance(const std::stop_token& stop) {
    if (!weights_.empty() && !counter_->wait()) {
      if (stop.stop_requested()) return false;
      counter_->resume();
      return true;
    }
    collect_list();
    return start_list();
  }

  [[nodiscard]] UnitRange units() const { return units_; }
  [[nodiscard]] double prefixes_counted() const { return prefixes_counted_; }
  [[nodiscard]] Uint128 solutions() const { return solutions_; }

 private:
  bool start_list() {
    const cuda::NvtxRange nvtx_range("backtrack: prefixes");
    for (Shape& shape : counter_->shapes()) {
      const std::optional<Prefix> prefix = prefixes_.next();
      if (!prefix) break;
      shape = prefix->shape;
      weights_.push_back(prefix->weight);
    }
    if (!weights_.empty()) counter_->start(weights_.size(), cuda::kTripsPerLaunch);
    return !weights_.empty();
  }

  void collect_list() {
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      solutions_ += Uint128{counter_->solutions()[i]} * weights_[i];
    }
    prefixes_counted_ += static_cast<double>(weights_.size());
    weights_.clear();
  }

  UnitRange units_;
  PrefixStream prefixes_;
  cuda::ShapeCounter* counter_;
  std::vector<int> weights_;  ///< One for each prefix of the list in flight.
  double prefixes_counted_ = 0;
  Uint128 solutions_ = 0;
};

class GpuWorker final : public Worker {
 public:
  GpuWorker(CheckedGpu gpu, std::shared_ptr<const UnitList> units, int depth)
      : Worker(device_of(gpu.info),
               [device = gpu.info.index, game = units->game()] {
                 static_cast<void>(checked_counters(device, game));
               }),
        gpu_(std::move(gpu)),
        units_(std::move(units)),
        depth_(depth) {}

  void work(WorkQueue& queue, const std::stop_token& stop) override {
    since_last_batch_ = {};
    std::array<std::optional<StreamBatch>, std::tuple_size_v<ShapeCounters>> batches;
    do {
      for (std::size_t stream = 0; stream < batches.size() && !stop.stop_requested(); ++stream) {
        keep_busy(*gpu_.counters[stream], batches[stream], queue, stop);
      }
    } while (std::ranges::any_of(batches, [](const auto& batch) { return batch.has_value(); }) &&
             !stop.stop_requested());
  }

 private:
  /// Returns with a launch in flight, unless the queue is empty or the count is stopped.
  void keep_busy(cuda::ShapeCounter& counter, std::optional<StreamBatch>& batch, WorkQueue& queue,
                 const std::stop_token& stop) {
    while (!batch || !batch->advance(stop)) {
      if (stop.stop_requested()) return;
      if (batch) finish(*batch, queue);
      batch.reset();
      const std::optional<UnitRange> units = queue.take(batch_size(counter));
      if (!units) return;
      batch.emplace(*units, PrefixStream(*units_, *units, depth_, stop), counter);
    }
  }

  void finish(const StreamBatch& batch, WorkQueue& queue) {
    queue.finish(batch.units(), batch.solutions());
    by_prefixes_.record(batch.units().size, batch.prefixes_counted());
    // The streams share the card, so a batch is charged the time since the previous one finished.
    by_seconds_.record(batch.units().size, std::exchange(since_last_batch_, {}).seconds());
  }

  [[nodiscard]] BatchSize batch_size(cuda::ShapeCounter& counter) const {
    const auto units_for_prefixes = [this](double prefixes) {
      return std::min(by_prefixes_.units_for(prefixes), by_seconds_.units_for(kMaxBatchSeconds));
    };
    return {.wanted = units_for_prefixes(kListFill * static_cast<double>(counter.shapes().size())),
            .minimum = units_for_prefixes(static_cast<double>(counter.concurrent_shapes()))};
  }

  CheckedGpu gpu_;
  std::shared_ptr<const UnitList> units_;
  int depth_;
  BatchSizer by_prefixes_;
  BatchSizer by_seconds_;
  Stopwatch since_last_batch_;
};

}  // namespace

int gpu_depth(const UnitList& units) {
  // Under other rules, one thread could not make prefixes of the usual size as fast as a card takes
  // them.
  const bool is_ordinary = units.game().rules == RuleSet::queen;
  return units.depth_leaving(cuda::kPreferredShapeRows + (is_ordinary ? 0 : 1));
}

std::unique_ptr<Worker> gpu_worker(CheckedGpu gpu, std::shared_ptr<const UnitList> units,
                                   int depth) {
  return std::make_unique<GpuWorker>(std::move(gpu), std::move(units), depth);
}

}  // namespace nqueens::backtrack
