#include "host/engines/join/engine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "host/engines/backtrack/cpu_count.hpp"
#include "host/engines/backtrack/engine.hpp"
#include "host/engines/backtrack/gpu_worker.hpp"
#include "host/engines/join/regions.hpp"

namespace nqueens::join {
namespace {

/// From this N a GPU always saves time, and timing a sample is slow.
constexpr int kMinSizeForGpus = 20;

/// Below this N, even a whole journal is finished within a second.
constexpr int kMinSizeForAdvice = 15;

/// Regions have half the usual open squares, so it is no slower to leave more rows to each search.
int depth_for(const RegionUnits& regions) { return regions.depth_leaving(17); }

/// Hands all of a list's units to one worker, and adds up what it finds.
class LocalQueue final : public WorkQueue {
 public:
  explicit LocalQueue(std::uint64_t units) : rest_{0, units} {}

  std::optional<UnitRange> take(BatchSize size) override {
    if (rest_.size == 0) return std::nullopt;
    const UnitRange batch{rest_.first, std::min(std::max(size.wanted, size.minimum), rest_.size)};
    rest_ = {end_of(batch), rest_.size - batch.size};
    return batch;
  }

  void finish(UnitRange /*batch*/, Uint128 solutions) override { solutions_ += solutions; }

  [[nodiscard]] Uint128 solutions() const { return solutions_; }

 private:
  UnitRange rest_;
  Uint128 solutions_ = 0;
};

class JoinEngine final : public CountEngine {
 public:
  JoinEngine(int board_size, const CountOptions& options)
      : units_(std::make_shared<const Units>(board_size)), options_(&options) {}

  [[nodiscard]] Engine engine() const override { return Engine::join; }
  [[nodiscard]] std::uint64_t units() const override { return units_->size(); }

  [[nodiscard]] GpuBenefit gpu_benefit() const override {
    return units_->board_size() >= kMinSizeForGpus ? GpuBenefit::certain : GpuBenefit::unknown;
  }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    return [units = units_](UnitRange batch, const std::stop_token& stop) {
      RegionUnits regions(units);
      regions.assign(batch);
      return backtrack::count_on_cpu(regions, {0, regions.size()}, depth_for(regions), stop);
    };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    Workers workers;
    for (backtrack::CheckedGpu& gpu :
         backtrack::start_gpus(options_->resources, options_->control)) {
      workers.push_back(gpu_worker(std::move(gpu)));
    }
    return workers;
  }

 private:
  /// For each batch of join units, it has a backtrack worker count all of their regions.
  [[nodiscard]] std::unique_ptr<Worker> gpu_worker(backtrack::CheckedGpu gpu) const {
    const auto regions = std::make_shared<RegionUnits>(units_);
    const std::shared_ptr<Worker> searcher =
        backtrack::gpu_worker(std::move(gpu), regions, depth_for(*regions));
    const auto count_batch = [regions, searcher](UnitRange batch, const std::stop_token& stop) {
      regions->assign(batch);
      LocalQueue queue(regions->size());
      searcher->work(queue, stop);
      return queue.solutions();
    };
    return timed_worker(searcher->device(), count_batch, kGpuBatchSeconds,
                        [searcher] { searcher->check_device(); });
  }

  std::shared_ptr<const Units> units_;
  const CountOptions* options_;
};

/// The share of a board's join units that takes about as long as a whole count by the fastest
/// engine. It is a fit to timings of N=18 to 22, and to models of N=27 and 28.
double break_even_share(int board_size) {
  return 1 / ((board_size % 2 == 0 ? 100 : 36) * std::pow(1.65, board_size - 18));
}

}  // namespace

std::uint64_t number_of_units(const Board& board, int /*numbering*/) {
  return Units(board.rows).size();
}

std::unique_ptr<CountEngine> make_engine(const Board& board, const CountOptions& options,
                                         int /*numbering*/) {
  return std::make_unique<JoinEngine>(board.rows, options);
}

std::unique_ptr<CountEngine> make_recount(const Board& board, UnitRange units,
                                          const CountOptions& options, int /*numbering*/) {
  auto regions = std::make_shared<RegionUnits>(std::make_shared<const Units>(board.rows));
  regions->assign(units);
  const int depth = depth_for(*regions);
  return backtrack::make_engine_for(std::move(regions), depth, options);
}

void note_if_slower_than_afresh(const Board& board, std::uint64_t units_left,
                                std::uint64_t all_units, const CountOptions& options) {
  const double break_even = break_even_share(board.rows);
  const double left = static_cast<double>(units_left) / static_cast<double>(all_units);
  // A shard cannot know how far the others are. They may all have as much left as it has.
  if (board.rows < kMinSizeForAdvice ||
      left * options.shard.count / options.shard.parts <= break_even)
    return;
  const std::string condition =
      left > break_even
          ? ""
          : fmt::format(", unless the shards lack under {:.1g}% of the work", 100 * break_even);
  options.control.note(fmt::format(
      "a join journal is finished by backtracking, which is slow. A fresh count of the whole board "
      "would be quicker{}: give it a new journal, and no --engine or --reuse",
      condition));
}

}  // namespace nqueens::join
