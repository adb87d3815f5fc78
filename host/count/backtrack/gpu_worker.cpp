#include "host/count/backtrack/gpu_worker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "cuda/count/shape_counter.hpp"
#include "host/count/backtrack/prefixes.hpp"
#include "host/schedule/batch_sizer.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::backtrack {
namespace {

/// Batches aim to fill this share of a list, so that few spill into a second, short one.
constexpr double kListFill = 0.8;

/// One stream, and the batch that it is working through. A batch may take several lists of
/// prefixes, and a list several launches.
class Pipeline {
 public:
  Pipeline(cuda::ShapeCounter& counter, const Units& units, int depth, BatchSizer& sizer)
      : counter_(&counter), units_(&units), depth_(depth), sizer_(&sizer) {}

  /// Waits for the launch in flight, if any, and starts another. False if there is none to start.
  bool advance(WorkQueue& queue, const std::stop_token& stop) {
    if (!weights_.empty() && !counter_->wait()) return true;
    collect_list();
    while (batch_ || take_batch(queue, stop)) {
      if (start_list()) return true;
      if (stop.stop_requested()) return false;
      queue.finish(batch_->units, batch_->solutions);
      sizer_->record(batch_->units.size, batch_->prefixes_made);
      batch_.reset();
    }
    return false;
  }

 private:
  struct Batch {
    Stretch units;
    PrefixStream prefixes;
    double prefixes_made = 0;
    Uint128 solutions = 0;
  };

  bool take_batch(WorkQueue& queue, const std::stop_token& stop) {
    const auto units = queue.take(
        {.wanted = sizer_->units_for(kListFill * static_cast<double>(counter_->shapes().size())),
         .least = sizer_->units_for(static_cast<double>(counter_->concurrent_shapes()))});
    if (units) batch_ = Batch{*units, PrefixStream(*units_, *units, depth_, stop)};
    return units.has_value();
  }

  bool start_list() {
    for (detail::Shape& shape : counter_->shapes()) {
      const std::optional<Prefix> prefix = batch_->prefixes.next();
      if (!prefix) break;
      shape = prefix->shape;
      weights_.push_back(prefix->weight);
    }
    if (weights_.empty()) return false;
    batch_->prefixes_made += static_cast<double>(weights_.size());
    counter_->start(weights_.size(), cuda::kTripsPerLaunch);
    return true;
  }

  void collect_list() {
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      batch_->solutions += Uint128{counter_->solutions()[i]} * weights_[i];
    }
    weights_.clear();
  }

  cuda::ShapeCounter* counter_;
  const Units* units_;
  int depth_;
  BatchSizer* sizer_;
  std::optional<Batch> batch_;
  std::vector<int> weights_;  ///< Of the list in flight.
};

class GpuWorker final : public Worker {
 public:
  GpuWorker(Gpu gpu, std::shared_ptr<const Units> units, int depth)
      : gpu_(std::move(gpu)), units_(std::move(units)), depth_(depth) {}

  void work(WorkQueue& queue, const std::stop_token& stop) override {
    BatchSizer sizer;
    std::vector<Pipeline> pipelines;
    for (const auto& counter : gpu_.counters)
      pipelines.emplace_back(*counter, *units_, depth_, sizer);
    try {
      for (bool busy = true; busy;) {
        busy = false;
        for (Pipeline& pipeline : pipelines) {
          if (stop.stop_requested()) return;
          busy = pipeline.advance(queue, stop) || busy;
        }
      }
    } catch (const MachineError& error) {
      throw MachineError(fmt::format("{} failed: {}", label(gpu_.info), error.what()));
    }
  }

 private:
  Gpu gpu_;
  std::shared_ptr<const Units> units_;
  int depth_;
};

}  // namespace

int gpu_depth(int board_size) { return std::max(1, board_size - cuda::kPreferredShapeRows); }

std::unique_ptr<Worker> gpu_worker(Gpu gpu, std::shared_ptr<const Units> units, int depth) {
  return std::make_unique<GpuWorker>(std::move(gpu), std::move(units), depth);
}

}  // namespace nqueens::backtrack
