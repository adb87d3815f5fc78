// `nqueens::count`: reads any journals, counts the units that they lack, and adds up
// the result.
#include "host/count/count.hpp"

#include <fmt/format.h>

#include <optional>
#include <system_error>
#include <utility>
#include <vector>

#include "host/board/rules.hpp"
#include "host/count/burnside.hpp"
#include "host/count/journal/automatic_journal.hpp"
#include "host/count/journal/journal_file.hpp"
#include "host/count/journal/recorder.hpp"
#include "host/count/resume.hpp"
#include "host/count/reuse.hpp"
#include "host/count/symmetric.hpp"
#include "host/engines/automatic.hpp"
#include "host/engines/count_options.hpp"
#include "host/engines/join/engine.hpp"
#include "host/engines/table.hpp"
#include "host/support/stop.hpp"
#include "host/support/stopwatch.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// GPU batches are sized to keep a journal to about this many records, or half a gigabyte.
constexpr std::uint64_t kMaxRecords = std::uint64_t{1} << 23;

CountOptions with_stop(CountOptions options, std::stop_token stop) {
  options.control.stop = std::move(stop);
  return options;
}

bool is_counted_elsewhere(const RunSetup& setup) {
  return setup.remote_workers != nullptr && setup.remote_workers->count_alone();
}

/// The state of one call of `count`.
class CountSession {
 public:
  CountSession(Board board, const CountOptions& options)
      : board_(std::move(board)),
        stop_(options.control.stop, options.time_limit_seconds),
        options_(with_stop(options, stop_.token())),
        journal_path_(options.journal) {
    if (options.shard.count > 1 && !options.journal) {
      throw InputError(
          "a shard needs --journal FILE, so that 'nqueens merge' can add up the parts and check "
          "that they fit");
    }
    read_journals();
  }

  CountResult run(const RunSetup& setup) {
    if (options_.symmetry && has_own_search()) {
      count_symmetric(*options_.symmetry);
    } else if (!earlier_ || !earlier_->gaps.empty()) {
      count_the_rest(setup);
    } else if (journal_ && earlier_->lacks_header && journal_->is_writable()) {
      journal_->begin(earlier_->header);
    }
    if (options_.symmetry) result_.engine = Engine::symmetric;
    result_.complete = result_.units_done == result_.units_total;
    if (result_.complete && options_.shard.count == 1) {
      CountOptions here = options_;
      if (is_counted_elsewhere(setup)) here.resources = {};
      const TotalCheck check = check_total(board_, result_.total, here);
      if (!check.why_impossible.empty()) {
        const auto& path = options_.journal ? options_.journal : result_.kept_journal;
        throw ImpossibleTotalError(
            check.why_impossible +
            (path ? fmt::format("; audit the journal '{}'", path->string()) : ""));
      }
      result_.complete = check.is_sound;
      result_.unique = check.unique;
    }
    return result_;
  }

 private:
  [[nodiscard]] bool has_own_search() const {
    return options_.symmetry && board_.rules != RuleSet::half_turn;
  }

  /// Takes the engine, the numbering and the finished work from the journals, if they have any.
  void read_journals() {
    journal::ContentsBuilder pool = read_reused(board_, options_);
    const bool reuses = pool.run().has_value();
    if (options_.journal_folder && !options_.journal && !has_own_search()) {
      find_automatic_journal(*options_.journal_folder, pool.run());
    }
    // Refuse before an empty journal is created.
    std::error_code unknown;
    if (!reuses && !std::filesystem::exists(journal_path_.value_or(""), unknown))
      require_can_begin(options_.engine);
    journal::Contents own =
        journal_path_ ? open_journal(*journal_path_, pool) : journal::Contents{};
    earlier_ = find_earlier_work(std::move(own), journal_path_.value_or("").string(),
                                 pool.finish(stop_.token()), board_, options_);
    if (!earlier_) {
      require_can_begin(options_.engine);
      return;
    }
    EarlierWork& earlier = *earlier_;
    result_.engine = earlier.header.run.engine;
    result_.numbering = earlier.header.run.numbering;
    result_.units_total = journal::units_of_shard(options_.shard, earlier.header.units).size;
    add(earlier.done);
    if (reuses) take_reused(earlier.header, std::exchange(earlier.reused, {}));
  }

  void find_automatic_journal(const std::filesystem::path& folder,
                              const std::optional<journal::RunIdentity>& reused) {
    automatic_paths_ = journal::automatic_paths(
        folder, reused.value_or(journal::RunIdentity{board_, choose_engine(board_, options_)}),
        reused.has_value());
    journal_path_ = result_.kept_journal = journal::find_left_behind(automatic_paths_);
    if (journal_path_)
      options_.control.note(fmt::format("resuming from '{}'", journal_path_->string()));
  }

  /// Opens and reads the count's own journal. If `pool` holds reused journals, it is added to them.
  journal::Contents open_journal(const std::filesystem::path& path,
                                 journal::ContentsBuilder& pool) {
    if (board_.fixed.size() + board_.blocked.size() > journal::kMaxNamedSquares) {
      throw InputError(
          fmt::format("a journal takes a board with up to {} fixed and blocked squares",
                      journal::kMaxNamedSquares));
    }
    journal::JournalFile& file = journal_.emplace(path, options_.control);
    journal::Contents own = file.load(board_);
    for (const std::string& note : file.damage_notes()) options_.control.note(note);
    const std::optional<journal::RunIdentity>& reused_run = pool.run();
    if (!own.run || !reused_run) return own;
    if (own.run != reused_run) {
      throw InputError(
          fmt::format("'{}' counts {}, but the reused journals count {}; give another --journal",
                      path.string(), own.run->describe(), reused_run->describe()));
    }
    file.load_into(pool, board_);
    return own;
  }

  void take_reused(const journal::Header& header, const ReusedWork& work) {
    if (journal_ && !work.empty()) copy_into(*journal_, header, work, stop_.token());
    WorkTotals taken;
    for (const Record& record : work.records) taken.add(record);
    options_.control.note(fmt::format("reusing {}: {} units are taken, and {} are left to count",
                                      header.run.describe(), taken.units,
                                      result_.units_total - result_.units_done));
  }

  void count_symmetric(Rotation rotation) {
    const SymmetricCount counted =
        count_unchanged_by(rotation, board_, options_.resources, options_.control);
    result_.units_total = counted.units;
    add(counted.done);
  }

  /// Counts the units that no earlier run has counted and checked.
  void count_the_rest(RunSetup setup) {
    if (earlier_ && result_.engine == Engine::join) {
      join::note_if_slower_than_afresh(board_, result_.units_total - result_.units_done,
                                       earlier_->header.units, options_);
    }
    if (!earlier_) {
      result_.engine = choose_engine(board_, options_);
      result_.numbering = engine_info(result_.engine).latest_numbering(board_);
    }
    Plan plan{.engine = result_.engine, .numbering = result_.numbering};
    if (is_counted_elsewhere(setup)) {
      plan.units = engine_info(plan.engine).units(board_, plan.numbering);
    } else {
      plan = plan_count(board_, options_, plan.engine, plan.numbering);
    }
    result_.backend = plan.backend;
    const UnitRange units = journal::units_of_shard(options_.shard, plan.units);
    result_.units_total = units.size;
    const std::vector<UnitRange> gaps = earlier_ ? earlier_->gaps : std::vector{units};
    const journal::Header header{{board_, plan.engine, plan.numbering}, plan.units, options_.shard};
    setup.units_before = result_.units_done;
    setup.refuses_idle_gpus = true;
    if (journal_) {
      add(run_with_journal(*journal_, header, std::move(plan), gaps, setup));
    } else if (!automatic_paths_.empty() && plan.units > 1) {
      add(run_with_automatic_journal(header, std::move(plan), gaps, setup));
    } else {
      add(run_plan(std::move(plan), gaps, options_.control, setup));
    }
  }

  WorkTotals run_with_journal(journal::JournalFile& file, const journal::Header& header, Plan plan,
                              std::span<const UnitRange> gaps, RunSetup setup) {
    file.begin(header);
    journal::Recorder recorder(header.run, [&file](std::string_view line) { file.append(line); });
    setup.on_tick = [&file](bool /*is_long*/) { file.flush(); };
    WorkTotals counted;
    try {
      counted = run_recorded(recorder, std::move(plan), gaps, setup);
    } catch (const MachineError& error) {
      file.flush_and_sync();
      if (!file.is_at_original_path()) throw;
      throw_resumable(error);
    }
    file.flush_and_sync();
    return counted;
  }

  WorkTotals run_with_automatic_journal(const journal::Header& header, Plan plan,
                                        std::span<const UnitRange> gaps, RunSetup setup) {
    journal::AutomaticJournal file(automatic_paths_, header, options_.control);
    journal::Recorder recorder(header.run, [&file](std::string_view line) { file.append(line); });
    setup.on_tick = [&](bool is_long) {
      file.flush(is_long);
      result_.kept_journal = file.path();
    };
    try {
      return run_recorded(recorder, std::move(plan), gaps, setup);
    } catch (const MachineError& error) {
      if (!file.path()) throw;
      throw_resumable(error);
    }
  }

  WorkTotals run_recorded(RecordLog& log, Plan plan, std::span<const UnitRange> gaps,
                          RunSetup setup) const {
    setup.policy = journal_policy(plan.units, std::move(setup.policy));
    setup.policy.rechecks_early = earlier_ && earlier_->was_killed;
    setup.observer.log = &log;
    return run_plan(std::move(plan), gaps, options_.control, setup);
  }

  [[noreturn]] static void throw_resumable(const MachineError& error) {
    throw MachineError(fmt::format("{}; the same command resumes", error.what()));
  }

  void add(const WorkTotals& work) {
    result_.units_done += work.units;
    result_.total += work.solutions;
  }

  Board board_;
  TimedStop stop_;
  const CountOptions options_;
  std::optional<std::filesystem::path>
      journal_path_;  ///< The user's, or an automatic one that was left behind.
  std::optional<journal::JournalFile> journal_;
  std::vector<std::filesystem::path> automatic_paths_;  ///< Empty unless one may be kept.
  std::optional<EarlierWork> earlier_;
  CountResult result_;
};

}  // namespace

SchedulerPolicy journal_policy(std::uint64_t units, SchedulerPolicy policy) {
  policy.gpu_batch_units = units / kMaxRecords;
  return policy;
}

CountResult count_with(const Board& board, const CountOptions& options, const RunSetup& setup) {
  const Stopwatch watch;
  CountResult result;
  try {
    result = CountSession(validated(board, options), options).run(setup);
  } catch (const Stopped&) {
    result = {.engine = options.engine};  // The journals were still being read.
  }
  result.seconds = watch.seconds();
  return result;
}

CountResult count(const Board& board, const CountOptions& options) {
  return count_with(board, options, {});
}

CountResult count(int n, const CountOptions& options) { return count(Board::square(n), options); }

}  // namespace nqueens
