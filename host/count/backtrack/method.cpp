#include "host/count/method.hpp"

#include <memory>
#include <utility>

#include "host/count/backtrack/cpu_count.hpp"
#include "host/count/backtrack/gpu_worker.hpp"
#include "host/count/backtrack/units.hpp"

namespace nqueens {
namespace {

class BacktrackMethod final : public Method {
 public:
  BacktrackMethod(std::shared_ptr<const backtrack::UnitList> units, const CountOptions& options)
      : units_(std::move(units)), options_(&options) {}

  [[nodiscard]] Engine engine() const override { return Engine::backtrack; }
  [[nodiscard]] std::uint64_t units() const override { return units_->size(); }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    const int depth = options_->depth.value_or(backtrack::cpu_depth(*units_));
    return [units = units_, depth](Stretch batch, const std::stop_token& stop) {
      return count_on_cpu(*units, batch, depth, stop);
    };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    const int depth = options_->depth.value_or(backtrack::gpu_depth(*units_));
    Workers workers;
    for (backtrack::Gpu& gpu : backtrack::start_gpus(options_->resources, options_->control)) {
      workers.push_back(gpu_worker(std::move(gpu), units_, depth));
    }
    return workers;
  }

 private:
  std::shared_ptr<const backtrack::UnitList> units_;
  const CountOptions* options_;
};

}  // namespace

std::unique_ptr<Method> backtrack_method(std::shared_ptr<const backtrack::UnitList> units,
                                         const CountOptions& options) {
  return std::make_unique<BacktrackMethod>(std::move(units), options);
}

}  // namespace nqueens
