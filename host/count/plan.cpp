#include "host/count/plan.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "host/board/rules.hpp"
#include "host/engines/automatic.hpp"
#include "host/engines/constraint/hopeless.hpp"
#include "host/engines/reference/search.hpp"
#include "host/engines/table.hpp"
#include "host/support/stopwatch.hpp"
#include "host/system/gpus.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

constexpr double kSampleSeconds = 0.002;

/// Whether the CPU would take longer over the count than GPUs take to start. If the engine cannot
/// tell, this times the first few units, which are a fair sample.
bool outlasts_gpu_start(const CountEngine& engine, int threads, const std::stop_token& stop) {
  if (const GpuBenefit benefit = engine.gpu_benefit(); benefit != GpuBenefit::unknown) {
    return benefit == GpuBenefit::certain;
  }
  const CountBatch count_batch = engine.cpu_counter(threads);
  const Stopwatch watch;
  std::uint64_t sampled = 0;
  while (watch.seconds() < kSampleSeconds || sampled == 0) {
    if (sampled == engine.units()) return false;
    static_cast<void>(count_batch({sampled++, 1}, stop));
  }
  const double seconds_per_unit = watch.seconds() / static_cast<double>(sampled);
  return seconds_per_unit * static_cast<double>(engine.units()) / threads > kGpuStartSeconds;
}

/// A CPU thread's self-check: it counts a small board with the engine, and by the textbook search.
void check_cpu(Engine engine) {
  const Board board = checked(Board::square(8));
  const CountOptions options;
  const auto small = make_engine(board, engine, options);
  const Uint128 found = small->cpu_counter(1)({0, small->units()}, {});
  if (const Uint128 expected = reference::count(board, {}); found != expected) {
    throw MachineError(fmt::format("it counted {} for N=8, and then {}", found, expected));
  }
}

/// Every unit of a hopeless board is 0. The engine still numbers them, for journals and shards.
Plan plan_hopeless(const CountEngine& engine) {
  CountBatch none = [](UnitRange /*batch*/, const std::stop_token& /*stop*/) { return Uint128{0}; };
  return {engine.engine(), Backend::cpu, engine.units(), cpu_workers(1, [&] { return none; }),
          none};
}

}  // namespace

Plan plan_count(const Board& board, const CountOptions& options) {
  if (const std::optional<Engine> faster = faster_for_shards(board, options)) {
    options.control.note(fmt::format(
        "with auto, shards keep the engine that they have always had. The {0} engine is faster "
        "here: for a new run, give every shard --engine {0}",
        to_string(*faster)));
  }
  const auto on_cpu = make_engine(board, choose_engine(board, Backend::cpu, options), options);
  // The reference engine is the check on all else, so it takes no short cut.
  if (on_cpu->engine() != Engine::reference && !requires_gpus(options.resources) &&
      constraint::is_hopeless(board)) {
    return plan_hopeless(*on_cpu);
  }
  const Engine on_gpus = choose_engine(board, Backend::cuda, options);
  return on_gpus == on_cpu->engine()
             ? plan_engines(*on_cpu, *on_cpu, options)
             : plan_engines(*on_cpu, *make_engine(board, on_gpus, options), options);
}

Plan plan_engines(const CountEngine& on_cpu, const CountEngine& on_gpus,
                  const CountOptions& options) {
  const Resources& resources = options.resources;
  const int threads = std::max(1, threads_for(on_cpu.units(), resources));
  if (requires_gpus(resources) || (resources.backend == Backend::automatic &&
                                   outlasts_gpu_start(on_cpu, threads, options.control.stop))) {
    if (Workers workers = on_gpus.gpu_workers(); !workers.empty()) {
      return {on_gpus.engine(), Backend::cuda, on_gpus.units(), std::move(workers),
              on_gpus.cpu_counter(1)};
    }
  }
  std::function<void()> check;
  if (options.journal) check = [engine = on_cpu.engine()] { check_cpu(engine); };
  return {on_cpu.engine(), Backend::cpu, on_cpu.units(),
          cpu_workers(
              threads, [&] { return on_cpu.cpu_counter(threads); }, check),
          on_cpu.cpu_counter(threads)};
}

}  // namespace nqueens
