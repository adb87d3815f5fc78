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

/// With so many records a journal is about half a gigabyte.
constexpr std::uint64_t kMaxRecords = std::uint64_t{1} << 23;

class Count {
 public:
  Count(Board board, const CountOptions& options)
      : board_(std::move(board)),
        stop_(options.control.stop, options.time_limit_seconds),
        options_(options) {
    options_.control.stop = stop_.token();
    if (options.journal) open_journal(*options.journal);
  }

  CountResult run(Cluster* cluster, SchedulerPolicy policy) {
    if (!resumed_ || !coverage_.gaps.empty()) count_gaps(cluster, policy);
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
    journal::Contents contents = journal_.emplace(path).open(board_, options_);
    resumed_ = contents.run.has_value();
    if (!contents.run) return;
    options_.engine = result_.engine = contents.run->engine;
    const UnitRange units = journal::units_of(options_.shard, contents.units);
    result_.units_total = units.size;
    coverage_ = journal::cover(units, contents.records);
  }

  void count_gaps(Cluster* cluster, SchedulerPolicy policy) {
    Plan plan = plan_count(board_, options_);
    result_.engine = plan.engine;
    result_.backend = plan.backend;
    if (!resumed_) {
      coverage_.gaps = {journal::units_of(options_.shard, plan.units)};
      result_.units_total = coverage_.gaps.front().size;
    }
    RunSetup setup{.policy = policy, .units_before = coverage_.done.units, .cluster = cluster};
    if (journal_) {
      journal_->begin({board_, plan.engine}, plan.units, options_.shard);
      setup.policy.gpu_batch_units = plan.units / kMaxRecords;
      setup.observer = {[this](WorkerId, const Record& record) { journal_->add(record); },
                        [this](std::span<const UnitRange> units) { journal_->withdraw(units); }};
      setup.on_tick = [this] { journal_->flush(); };
    }
    const Tally counted = run_plan(std::move(plan), coverage_.gaps, options_.control, setup);
    if (journal_) journal_->close();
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

CountResult count_with(const Board& board, const CountOptions& options, Cluster* cluster,
                       SchedulerPolicy policy) {
  const Stopwatch watch;
  CountResult result = Count(validated(board, options), options).run(cluster, policy);
  result.seconds = watch.seconds();
  return result;
}

CountResult count(const Board& board, const CountOptions& options) {
  return count_with(board, options, nullptr);
}

CountResult count(int n, const CountOptions& options) { return count(Board::square(n), options); }

}  // namespace nqueens
