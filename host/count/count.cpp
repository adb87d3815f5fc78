// `nqueens::count`: reads the journal if there is one, counts the units that it lacks, and adds up
// the result.
#include "host/count/count.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>
#include <vector>

#include "host/count/journal/coverage.hpp"
#include "host/count/journal/journal_file.hpp"
#include "host/count/unique.hpp"
#include "host/engines/count_options.hpp"
#include "host/support/stopwatch.hpp"
#include "host/support/timed_stop.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// GPU batches are sized to keep a journal to about this many records, or half a gigabyte.
constexpr std::uint64_t kMaxRecords = std::uint64_t{1} << 23;

/// The state of one call of `count`.
class CountSession {
 public:
  CountSession(Board board, const CountOptions& options)
      : board_(std::move(board)),
        stop_(options.control.stop, options.time_limit_seconds),
        options_(options) {
    options_.control.stop = stop_.token();
    if (options.journal) open_journal(*options.journal);
  }

  CountResult run(RemoteWorkers* remote_workers, SchedulerPolicy policy) {
    if (!resumed_ || !coverage_.gaps.empty()) count_gaps(remote_workers, policy);
    result_.total = coverage_.done.solutions;
    result_.units_done = coverage_.done.units;
    result_.complete = result_.units_done == result_.units_total;
    if (options_.unique && result_.complete) {
      const Uint128 unique = count_unique(board_, result_.total, stop_.token());
      result_.complete = !stop_.token().stop_requested();
      if (result_.complete) result_.unique = unique;
    }
    return result_;
  }

 private:
  void open_journal(const std::filesystem::path& path) {
    if (board_.fixed.size() + board_.blocked.size() > journal::kMaxNamedSquares) {
      throw InputError(
          fmt::format("a journal takes a board with up to {} fixed and blocked squares",
                      journal::kMaxNamedSquares));
    }
    journal::ParsedJournal parsed = journal_.emplace(path).load(board_, options_);
    resumed_ = parsed.run.has_value();
    if (!parsed.run) return;
    options_.engine = result_.engine = parsed.run->engine;
    const UnitRange units = journal::units_of_shard(options_.shard, parsed.units);
    result_.units_total = units.size;
    coverage_ = journal::cover(units, parsed.records);
  }

  /// Counts the units that no earlier run has counted.
  void count_gaps(RemoteWorkers* remote_workers, SchedulerPolicy policy) {
    Plan plan = plan_count(board_, options_);
    result_.engine = plan.engine;
    result_.backend = plan.backend;
    if (!resumed_) {
      coverage_.gaps = {journal::units_of_shard(options_.shard, plan.units)};
      result_.units_total = coverage_.gaps.front().size;
    }
    RunSetup setup{
        .policy = policy, .units_before = coverage_.done.units, .remote_workers = remote_workers};
    if (journal_) {
      journal_->begin({board_, plan.engine}, plan.units, options_.shard);
      setup.policy.gpu_batch_units = plan.units / kMaxRecords;
      setup.observer = {[this](WorkerId, const Record& record) { journal_->add(record); },
                        [this](std::span<const UnitRange> units) { journal_->withdraw(units); }};
      setup.on_tick = [this] { journal_->flush(); };
    }
    const WorkTotals counted = run_plan(std::move(plan), coverage_.gaps, options_.control, setup);
    if (journal_) journal_->flush_and_sync();
    coverage_.done.units += counted.units;
    coverage_.done.solutions += counted.solutions;
  }

  Board board_;
  TimedStop stop_;
  CountOptions options_;
  std::optional<journal::JournalFile> journal_;
  bool resumed_ = false;
  journal::Coverage coverage_;
  CountResult result_;
};

}  // namespace

CountResult count_with(const Board& board, const CountOptions& options,
                       RemoteWorkers* remote_workers, SchedulerPolicy policy) {
  const Stopwatch watch;
  CountResult result = CountSession(validated(board, options), options).run(remote_workers, policy);
  result.seconds = watch.seconds();
  return result;
}

CountResult count(const Board& board, const CountOptions& options) {
  return count_with(board, options, nullptr);
}

CountResult count(int n, const CountOptions& options) { return count(Board::square(n), options); }

}  // namespace nqueens
