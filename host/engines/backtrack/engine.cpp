#include "host/engines/backtrack/engine.hpp"

#include <memory>
#include <utility>

#include "host/engines/backtrack/cpu_count.hpp"
#include "host/engines/backtrack/gpu_worker.hpp"

namespace nqueens::backtrack {
namespace {

class BacktrackEngine final : public CountEngine {
 public:
  BacktrackEngine(std::shared_ptr<const UnitList> units, std::optional<int> depth,
                  const CountOptions& options)
      : units_(std::move(units)), depth_(depth), options_(&options) {}

  [[nodiscard]] Engine engine() const override { return Engine::backtrack; }
  [[nodiscard]] std::uint64_t units() const override { return units_->size(); }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    const int depth = depth_.value_or(cpu_depth(*units_));
    return [units = units_, depth](UnitRange batch, const std::stop_token& stop) {
      return count_on_cpu(*units, batch, depth, stop);
    };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    const int depth = depth_.value_or(gpu_depth(*units_));
    Workers workers;
    for (CheckedGpu& gpu : start_gpus(options_->resources, options_->control, units_->game())) {
      workers.push_back(gpu_worker(std::move(gpu), units_, depth));
    }
    return workers;
  }

 private:
  std::shared_ptr<const UnitList> units_;
  std::optional<int> depth_;
  const CountOptions* options_;
};

}  // namespace

std::uint64_t number_of_units(const Board& board, int /*numbering*/) { return Units(board).size(); }

std::unique_ptr<CountEngine> make_engine(const Board& board, const CountOptions& options,
                                         int /*numbering*/) {
  return make_engine_for(std::make_shared<const Units>(board), options.depth, options);
}

std::unique_ptr<CountEngine> make_engine_for(std::shared_ptr<const UnitList> units,
                                             std::optional<int> depth,
                                             const CountOptions& options) {
  return std::make_unique<BacktrackEngine>(std::move(units), depth, options);
}

std::unique_ptr<CountEngine> make_cross_check(const Board& board, Backend backend,
                                              const CountOptions& options) {
  auto units = std::make_shared<const Units>(board);
  const int usual_depth = backend == Backend::cuda ? gpu_depth(*units) : cpu_depth(*units);
  return make_engine_for(std::move(units), usual_depth + 1, options);
}

}  // namespace nqueens::backtrack
