#include "host/count/plan.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "host/board/rules.hpp"
#include "host/engines/automatic.hpp"
#include "host/engines/table.hpp"
#include "host/machine/gpus.hpp"
#include "host/machine/resources.hpp"
#include "host/schedule/stopwatch.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

constexpr double kSampleSeconds = 0.002;

/// Times the first few units, which are a fair sample.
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
  const double seconds_a_unit = watch.seconds() / static_cast<double>(sampled);
  return seconds_a_unit * static_cast<double>(engine.units()) / threads > kGpuStartSeconds;
}

}  // namespace

Board validated(const Board& board, const CountOptions& options) {
  require_searchable(board, "count");
  if (options.engine != Engine::automatic) {
    if (const EngineInfo& info = engine_info(options.engine); !info.takes(board)) {
      throw InputError(fmt::format("the {} engine takes only {}, not {}; choose auto", info.name,
                                   info.boards.words, describe(board)));
    }
  }
  const int deepest = std::max(1, board.queens_wanted());
  if (const int depth = options.depth.value_or(1); depth < 1 || depth > deepest) {
    throw InputError(
        fmt::format("depth must be a whole number from 1 to {}, not {}", deepest, depth));
  }
  if (options.memory == 0) throw InputError("memory must be at least 1 byte, not 0");
  const Shard shard = options.shard;
  if (shard.index < 1 || shard.index > shard.count || shard.count > kMaxShards) {
    throw InputError(fmt::format("a shard must be I/M, with I from 1 to M and M at most {}, not {}",
                                 kMaxShards, to_string(shard)));
  }
  if (options.unique && shard.count > 1) {
    throw InputError("a shard has no unique count; ask for that when merging the shards");
  }
  validate_time_limit(options.time_limit_seconds);
  validate(options.resources);
  return checked(board);
}

Plan plan_count(const Board& board, const CountOptions& options) {
  if (const std::optional<Engine> faster = faster_for_shards(board, options)) {
    options.control.note(fmt::format(
        "with auto, shards keep the engine that they have always had. The {0} engine is faster "
        "here: for a new run, give every shard --engine {0}",
        to_string(*faster)));
  }
  const auto on_cpu = make_engine(board, choose_engine(board, Backend::cpu, options), options);
  const Engine on_gpus = choose_engine(board, Backend::cuda, options);
  return on_gpus == on_cpu->engine()
             ? plan_engines(*on_cpu, *on_cpu, options)
             : plan_engines(*on_cpu, *make_engine(board, on_gpus, options), options);
}

Plan plan_engines(const CountEngine& on_cpu, const CountEngine& on_gpus,
                  const CountOptions& options) {
  const Resources& resources = options.resources;
  const int threads = std::max(1, threads_for(on_cpu.units(), resources));
  if (insists_on_gpus(resources) || (resources.backend == Backend::automatic &&
                                     outlasts_gpu_start(on_cpu, threads, options.control.stop))) {
    if (Workers workers = on_gpus.gpu_workers(); !workers.empty()) {
      return {on_gpus.engine(), Backend::cuda, on_gpus.units(), std::move(workers),
              on_gpus.cpu_counter(1)};
    }
  }
  return {on_cpu.engine(), Backend::cpu, on_cpu.units(),
          cpu_workers(threads, [&] { return on_cpu.cpu_counter(threads); }),
          on_cpu.cpu_counter(threads)};
}

}  // namespace nqueens
