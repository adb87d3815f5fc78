// `nqueens::count`: reads the journal if there is one, counts the units that it lacks, and adds up
// the result.
#include "host/count/count.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>
#include <vector>

#include "host/board/rules.hpp"
#include "host/count/burnside.hpp"
#include "host/count/journal/journal_file.hpp"
#include "host/count/journal/recorder.hpp"
#include "host/count/resume.hpp"
#include "host/count/symmetric.hpp"
#include "host/engines/count_options.hpp"
#include "host/support/stopped.hpp"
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
    if (options_.symmetry) {
      count_symmetric(*options_.symmetry);
    } else if (!earlier_ || !earlier_->gaps.empty()) {
      count_the_rest(remote_workers, policy);
    } else if (journal_ && earlier_->lacks_header && journal_->is_writable()) {
      journal_->begin(earlier_->header);
    }
    result_.complete = result_.units_done == result_.units_total;
    if (result_.complete && options_.shard.count == 1) {
      TotalCheck check = check_total(board_, result_.total, options_);
      result_.complete = check.is_sound;
      result_.unique = check.unique;
      result_.why_impossible = std::move(check.why_impossible);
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
    journal::JournalFile& file = journal_.emplace(path, options_.control);
    earlier_ = find_earlier_work(file.load(board_), board_, options_);
    for (const std::string& note : file.damage_notes()) options_.control.note(note);
    if (!earlier_) return;
    options_.engine = result_.engine = earlier_->header.run.engine;
    result_.units_total = journal::units_of_shard(options_.shard, earlier_->header.units).size;
    add(earlier_->done);
  }

  void count_symmetric(Rotation rotation) {
    const SymmetricCount counted =
        count_unchanged_by(rotation, board_, options_.resources, options_.control);
    result_.engine = is_plain(board_) ? Engine::backtrack : Engine::constraint;
    result_.units_total = counted.units;
    add(counted.done);
  }

  /// Counts the units that no earlier run has counted and checked.
  void count_the_rest(RemoteWorkers* remote_workers, SchedulerPolicy policy) {
    Plan plan = plan_count(board_, options_);
    result_.engine = plan.engine;
    result_.backend = plan.backend;
    const UnitRange units = journal::units_of_shard(options_.shard, plan.units);
    result_.units_total = units.size;
    const std::vector<UnitRange> gaps = earlier_ ? earlier_->gaps : std::vector{units};
    const RunSetup setup{
        .policy = policy, .units_before = result_.units_done, .remote_workers = remote_workers};
    if (journal_) {
      add(run_with_journal(*journal_, std::move(plan), gaps, setup));
    } else {
      add(run_plan(std::move(plan), gaps, options_.control, setup));
    }
  }

  WorkTotals run_with_journal(journal::JournalFile& file, Plan plan,
                              std::span<const UnitRange> gaps, RunSetup setup) {
    const journal::Header header{{board_, plan.engine}, plan.units, options_.shard};
    file.begin(header);
    journal::Recorder recorder(header.run, [&file](std::string_view line) { file.append(line); });
    setup.policy = journal_policy(plan.units, setup.policy);
    setup.policy.rechecks_early = earlier_ && earlier_->was_killed;
    setup.observer.log = &recorder;
    setup.on_tick = [&file] { file.flush(); };
    WorkTotals counted;
    try {
      counted = run_plan(std::move(plan), gaps, options_.control, setup);
    } catch (const MachineError& error) {
      file.flush_and_sync();
      if (!file.has_its_name()) throw;
      throw MachineError(fmt::format("{}; the same command resumes", error.what()));
    }
    file.flush_and_sync();
    return counted;
  }

  void add(const WorkTotals& work) {
    result_.units_done += work.units;
    result_.total += work.solutions;
  }

  Board board_;
  TimedStop stop_;
  CountOptions options_;
  std::optional<journal::JournalFile> journal_;
  std::optional<EarlierWork> earlier_;
  CountResult result_;
};

}  // namespace

SchedulerPolicy journal_policy(std::uint64_t units, SchedulerPolicy policy) {
  policy.gpu_batch_units = units / kMaxRecords;
  return policy;
}

CountResult count_with(const Board& board, const CountOptions& options,
                       RemoteWorkers* remote_workers, SchedulerPolicy policy) {
  const Stopwatch watch;
  CountResult result;
  try {
    result = CountSession(validated(board, options), options).run(remote_workers, policy);
  } catch (const Stopped&) {
    result = {.engine = options.engine};  // The journal was still being read.
  }
  result.seconds = watch.seconds();
  return result;
}

CountResult count(const Board& board, const CountOptions& options) {
  return count_with(board, options, nullptr);
}

CountResult count(int n, const CountOptions& options) { return count(Board::square(n), options); }

}  // namespace nqueens
