#include "host/count/plan.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "host/board/rules.hpp"
#include "host/machine/gpus.hpp"
#include "host/machine/resources.hpp"
#include "host/schedule/stopwatch.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

constexpr double kSampleSeconds = 0.002;

/// See docs/performance.md. A depth means something only to the backtrack engine.
Engine faster_engine(const Board& board, Backend backend, const CountOptions& options) {
  if (options.engine != Engine::automatic) return options.engine;
  if (!fits_masks(board)) return Engine::constraint;
  // Shards must agree on the engine, whatever machines they land on.
  const bool is_shard = options.shard.count > 1;
  if (!is_plain(board)) {
    const bool needs_backtrack = is_shard || options.depth || insists_on_gpus(options.resources);
    return is_hard(board) && !needs_backtrack ? Engine::constraint : Engine::backtrack;
  }
  const int size = board.rows;
  if (is_shard) return size >= 18 ? Engine::join : Engine::backtrack;
  const bool join_wins = backend == Backend::cuda ? size >= 22 : size >= 18 || size == 16;
  return join_wins && !options.depth ? Engine::join : Engine::backtrack;
}

/// Times the first few units, which are a fair sample.
bool outlasts_gpu_start(const Method& method, int threads, const std::stop_token& stop) {
  if (method.need_for_gpus() != Method::Need::maybe)
    return method.need_for_gpus() == Method::Need::surely;
  const CountBatch count_batch = method.cpu_counter(threads);
  const Stopwatch watch;
  std::uint64_t sampled = 0;
  while (watch.seconds() < kSampleSeconds || sampled == 0) {
    if (sampled == method.units()) return false;
    static_cast<void>(count_batch({sampled++, 1}, stop));
  }
  const double seconds_a_unit = watch.seconds() / static_cast<double>(sampled);
  return seconds_a_unit * static_cast<double>(method.units()) / threads > kGpuStartSeconds;
}

}  // namespace

bool can_count(Engine engine, const Board& board) {
  if (engine == Engine::join) return is_plain(board);
  return engine != Engine::backtrack || fits_masks(board);
}

Board validated(const Board& board, const CountOptions& options) {
  require_searchable(board, "count");
  if (!can_count(options.engine, board)) {
    throw InputError(fmt::format("the {} engine takes only {}, not {}; choose auto",
                                 to_string(options.engine),
                                 options.engine == Engine::join ? "N queens on an empty N x N board"
                                                                : "boards up to 32 a side",
                                 describe(board)));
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

std::unique_ptr<Method> make_method(const Board& board, Engine engine,
                                    const CountOptions& options) {
  if (engine == Engine::reference) return reference_method(board);
  if (engine == Engine::constraint) return constraint_method(board);
  if (engine == Engine::join) return join_method(join::Units(board.rows), options);
  return backtrack_method(std::make_shared<const backtrack::Units>(board), options);
}

Plan plan_count(const Board& board, const CountOptions& options) {
  const auto on_cpu = make_method(board, faster_engine(board, Backend::cpu, options), options);
  const Engine on_gpus = faster_engine(board, Backend::cuda, options);
  return on_gpus == on_cpu->engine()
             ? plan_methods(*on_cpu, *on_cpu, options)
             : plan_methods(*on_cpu, *make_method(board, on_gpus, options), options);
}

Plan plan_methods(const Method& on_cpu, const Method& on_gpus, const CountOptions& options) {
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
