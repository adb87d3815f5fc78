// `conflicts`: each thread packs a batch of the caller's boards at a time, and scores it or sends
// it to a GPU. The array is never copied whole.
#include "nqueens/conflicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "cuda/genetic/gpu_scorer.hpp"
#include "host/genetic/conflicts/cpu_scorer.hpp"
#include "host/genetic/evolve/genomes.hpp"
#include "host/genetic/evolve/settings.hpp"
#include "host/support/huge_pages.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/thread_pool.hpp"
#include "host/system/gpus.hpp"
#include "host/system/resources.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// A batch stays in the L1 cache between packing and scoring.
constexpr std::size_t kCpuBatchBytes = std::size_t{16} << 10;
/// A thread is worth starting for this many batches.
constexpr std::size_t kMinBatchesPerThread = 16;

/// A batch outweighs the cost of its launch.
constexpr std::size_t kGpuBatchBytes = std::size_t{1} << 20;
/// Packing and copying a batch takes longer than the kernel, so several threads feed each GPU.
constexpr std::size_t kMaxThreadsPerGpu = 4;

/// A power of two, which fills whole vectors with one board in each lane.
std::size_t boards_per_batch(const BoardArray& boards, std::size_t bytes) {
  const std::size_t fitting = bytes / genetic::genome_layout(boards.n).genome_bytes();
  return std::max<std::size_t>(1, std::min(boards.boards, std::bit_floor(fitting)));
}

void score_batch(detail::Scorer& scorer, const BoardArray& boards, std::size_t first,
                 std::span<std::uint64_t> scores, const std::stop_token& stop = {}) {
  const std::size_t bytes = scores.size() * genetic::genome_layout(boards.n).genome_bytes();
  genetic::pack_genomes(boards, first, scorer.genomes().first(bytes));
  scorer.score(scores, [&] { return stop.stop_requested(); });
}

/// Checks the kernel for genes as wide as those of N, on a board with every kind of attack.
void check_scorer(int device, std::size_t n) {
  constexpr std::size_t kSmallest = 8;
  const std::size_t gene_bytes = genetic::genome_layout(n).gene_bytes();
  const std::size_t side = gene_bytes == 1 ? kSmallest : (std::size_t{1} << (4 * gene_bytes)) + 1;
  std::vector<std::size_t> columns(side);
  for (std::size_t row = 0; row < side; ++row) columns[row] = row * row % side;
  const auto score_with = [&](const std::unique_ptr<detail::Scorer>& scorer) {
    std::uint64_t score = 0;
    score_batch(*scorer, {columns.data(), 1, side}, 0, {&score, 1});
    return score;
  };
  const detail::Layout layout = genetic::genome_layout(side);
  if (score_with(cuda::make_gpu_scorer(device, layout, 1)) !=
      score_with(genetic::make_cpu_scorer(layout, 1))) {
    throw MachineError(
        "it scored a test board differently from the CPU; check the card and its driver");
  }
}

/// Empty if the CPU is to do the work.
std::vector<GpuInfo> scoring_gpus(std::size_t n, const ConflictsOptions& options) {
  if (!requires_gpus(options.resources)) return {};
  return trusted_gpus(options.resources, options.control,
                      [n](int device) { check_scorer(device, n); });
}

std::size_t scoring_threads(std::size_t batches, std::size_t gpus, const Resources& resources) {
  if (gpus > 0) {
    return std::min(batches,
                    std::clamp<std::size_t>(threads_of(resources), gpus, gpus * kMaxThreadsPerGpu));
  }
  // Counting the usable cores takes longer than scoring a few boards.
  const std::size_t worthwhile = batches / kMinBatchesPerThread;
  return worthwhile > 1 ? threads_for(worthwhile, resources) : 1;
}

}  // namespace

ConflictsResult conflicts(const BoardArray& boards, const ConflictsOptions& options) {
  genetic::require_in_range("N", boards.n, 1, kMaxEvolveSize);
  validate(options.resources);
  const std::vector<GpuInfo> gpus = scoring_gpus(boards.n, options);
  const detail::Layout layout = genetic::genome_layout(boards.n);
  const std::size_t batch =
      boards_per_batch(boards, gpus.empty() ? kCpuBatchBytes : kGpuBatchBytes);
  const std::size_t batches = (boards.boards + batch - 1) / batch;

  ConflictsResult result{.backend = gpus.empty() ? Backend::cpu : Backend::cuda};
  reserve_huge(result.conflicts, boards.boards);
  result.conflicts.resize(boards.boards);
  ThreadPool pool(scoring_threads(batches, gpus.size(), options.resources));
  std::vector<std::unique_ptr<detail::Scorer>> scorers(pool.size());
  ProgressReporter progress(options.control, boards.boards);
  const std::stop_token& stop = options.control.stop;
  pool.run(batches, [&](std::size_t number, std::size_t thread) {
    if (stop.stop_requested()) return;
    std::unique_ptr<detail::Scorer>& scorer = scorers[thread];
    if (!scorer) {
      scorer = gpus.empty()
                   ? genetic::make_cpu_scorer(layout, batch)
                   : cuda::make_gpu_scorer(gpus[thread % gpus.size()].index, layout, batch);
    }
    const std::size_t first = number * batch;
    const std::size_t count = std::min(batch, boards.boards - first);
    score_batch(*scorer, boards, first, std::span(result.conflicts).subspan(first, count), stop);
    if (thread == 0) progress.tick(first);
  });
  result.complete = !stop.stop_requested();
  if (!result.complete) result.conflicts = {};
  return result;
}

}  // namespace nqueens
