// `count --reuse`: taking the engine, the numbering and the finished work of other journals.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "host/count/journal/journal_file.hpp"
#include "tests/count/journal_fixture.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens {
namespace {

using ::testing::Contains;
using testing::expect_failure;
using testing::expect_published_count;
using ::testing::HasSubstr;
using testing::shell;

class Reuse : public testing::WithJournals {
 protected:
  using Names = std::vector<std::string>;

  static constexpr int kSize = 12;  ///< The backtrack engine gives it 342 units.
  static constexpr journal::SourceId kSource = journal::kMinSourceId;

  [[nodiscard]] std::vector<std::filesystem::path> paths(const Names& names) const {
    std::vector<std::filesystem::path> all(names.size());
    std::ranges::transform(names, all.begin(), [&](const auto& name) { return folder / name; });
    return all;
  }

  CountOptions reusing(const Names& names, const std::string& own, Shard shard = {}) {
    CountOptions options = journalled(own, Engine::automatic, shard);
    if (own.empty()) options.journal.reset();
    options.reuse = paths(names);
    return options;
  }

  void append(const std::string& name, const journal::Entry& entry) const {
    save(name, contents(name) + journal::EntryCodec(run_).line(entry) + '\n');
  }

  /// A journal of the whole board from the host "old". Its record i has the nine units from 9 i,
  /// and the time i. Those before `checked` are checked, and `error` is added to each.
  void save_old(const std::string& name, journal::Milliseconds checked = 38, int error = 0) const {
    begin(name, run_);
    append(name, journal::SourceEntry{kSource, {1000, true, "old", "GPU 0", "0.1.0"}});
    const CountOptions options;
    const CountBatch count_batch = make_engine(run_.board, run_.engine, options)->cpu_counter(1);
    for (std::uint64_t i = 0; i < 38; ++i) {
      const UnitRange units{9 * i, 9};
      append(name, journal::DoneEntry{{units, count_batch(units, {}) + error}, kSource, i});
    }
    append(name, journal::VerdictEntry{false, kSource, {0, checked - 1}});
  }

  /// The units in these journals that come from the host "old".
  [[nodiscard]] std::uint64_t old_units(const Names& names) const {
    for (const StatusResult::Worker& worker : status(paths(names)).workers) {
      if (worker.info.host == "old") return worker.units;
    }
    return 0;
  }

  void expect_whole(const Names& names, int n = kSize) const {
    const MergeResult merged = merge(paths(names));
    EXPECT_TRUE(merged.complete);
    EXPECT_EQ(merged.total, published::kAll[n]);
  }

 private:
  journal::RunIdentity run_{checked(Board::square(kSize)), Engine::backtrack};
};

TEST_F(Reuse, SplitsAShardWithoutRepeatingItsWork) {
  save_old("old");
  const std::string before = contents("old");
  for (const int index : {1, 2}) {
    EXPECT_TRUE(count(kSize, reusing({"old"}, std::to_string(index), {index, 2})).complete);
  }
  EXPECT_THAT(notes, ::testing::Each(HasSubstr("171 units are taken, and 0 are left")));
  EXPECT_EQ(contents("old"), before);
  for (const Names& names : {Names{"1", "2"}, Names{"old", "2", "1"}}) {
    expect_whole(names);
    EXPECT_EQ(old_units(names), 342U);
    EXPECT_EQ(audit_all(paths(names), {.sample = 1}).records_total, 38U);
  }
}

TEST_F(Reuse, CountsAgainOnlyTheRecordsThatStraddleTwoShards) {
  save_old("old");
  // The shards begin at units 0, 68, 136, 205 and 273, none of the last four with a record.
  Names names;
  for (int index = 1; index <= 5; ++index) {
    names.push_back(std::to_string(index));
    EXPECT_TRUE(count(kSize, reusing({"old"}, names.back(), {index, 5})).complete);
  }
  expect_whole(names);
  EXPECT_EQ(old_units(names), 342U - (4 * 9));
  names.emplace_back("old");
  expect_whole(names);
}

TEST_F(Reuse, NeedsNoJournalOfItsOwn) {
  save_old("old", 10);
  expect_published_count(kSize, reusing({"old"}, ""));
  EXPECT_THAT(notes, Contains(HasSubstr("90 units are taken, and 252 are left")));
}

TEST_F(Reuse, ARunGoesOnInItsOwnEngineAndNumbering) {
  for (const journal::RunIdentity& run : journal::known_runs(checked(Board::square(10)))) {
    SCOPED_TRACE(run.describe());
    begin("1", run, {1, 2});
    static_cast<void>(count(10, journalled("1", Engine::automatic, {1, 2})));
    std::filesystem::remove(folder / "2");
    const CountResult second = count(10, reusing({"1"}, "2", {2, 2}));
    EXPECT_EQ(second.engine, run.engine);
    EXPECT_EQ(second.numbering, run.numbering);
    expect_whole({"1", "2"}, 10);
  }
}

TEST_F(Reuse, TheSameCommandResumesAfterACutAnywhereAndThenWritesNothing) {
  save_old("old", 30);
  expect_published_count(kSize, reusing({"old"}, "whole"));
  const std::string whole = contents("whole");
  for (std::size_t size = 0; size < whole.size() && !HasFailure(); size += 37) {
    SCOPED_TRACE(size);
    save("cut", whole.substr(0, size));
    expect_published_count(kSize, reusing({"old"}, "cut"));
    expect_whole({"cut"});
    EXPECT_EQ(old_units({"cut"}), 270U);
  }
  expect_published_count(kSize, reusing({"old"}, "whole"));
  EXPECT_EQ(contents("whole"), whole);
}

TEST_F(Reuse, TakesOnlyCheckedWorkFromAJournalThatIsBeingWritten) {
  save_old("old", 10);
  const std::string text = contents("old") + "done 90 9";
  save("old", text);
  const journal::JournalFile running(folder / "old");
  expect_published_count(kSize, reusing({"old"}, "new"));
  EXPECT_EQ(old_units({"new"}), 90U);
  EXPECT_EQ(contents("old"), text);
  expect_whole({"new", "old"});
}

TEST_F(Reuse, NeverTakesWorkThatAnyOfTheJournalsWithdraws) {
  save_old("copy", 38, 8);
  save("old", contents("copy"));
  append("old", journal::VerdictEntry{true, kSource, {0, 37}});
  expect_published_count(kSize, reusing({"copy", "old"}, "new"));
  EXPECT_EQ(old_units({"new"}), 0U);
  expect_published_count(kSize, reusing({"copy"}, "old"));
  expect_whole({"old"});
}

TEST_F(Reuse, ALaterWithdrawalReachesTheCopies) {
  save_old("old", 10, 8);
  static_cast<void>(count(kSize, reusing({"old"}, "new")));
  append("old", journal::VerdictEntry{true, kSource, {0, 37}});
  EXPECT_EQ(merge(paths({"old", "new"})).units_done, 252U);
  expect_published_count(kSize, reusing({"old"}, "new"));
  expect_whole({"new"});
  expect_whole({"new", "old"});
}

TEST_F(Reuse, TakesJournalsOfVersion1) {
  // The last three have withdrawn work, some of it done again.
  for (const std::string name :
       {"backtrack-small-v1", "join-even-v1", "withdrawn-v1", "redone-v1", "reversed-v1"}) {
    SCOPED_TRACE(name);
    save("old", fixture(name));
    expect_published_count(kSize, reusing({"old"}, name));
    if (name.starts_with("backtrack") || name.starts_with("join")) {
      EXPECT_THAT(contents(name), HasSubstr(contents("old").substr(contents("old").find("done"))));
    }
    expect_whole({name});
    expect_whole({"old", name});
    save("both", contents("old") + contents(name));
    expect_whole({"both"});
  }
}

TEST_F(Reuse, AWithdrawalOfVersion1ReachesAnOlderCopy) {
  save("old", fixture("withdrawn-v1"));
  save("own", fixture("older-copy-v1"));
  expect_published_count(kSize, reusing({"old"}, "own"));
  expect_whole({"own"});
}

TEST_F(Reuse, ItsOwnJournalMayBeAmongThem) {
  expect_published_count(kSize, reusing({"first"}, "first"));
  save("j", fixture("backtrack-v2"));
  std::filesystem::create_symlink("j", folder / "link");
  expect_published_count(kSize, reusing({"j", "link"}, "j"));
  expect_whole({"j"});
  EXPECT_THAT(notes, ::testing::IsEmpty());
}

TEST_F(Reuse, ReadsADamagedHeaderAndPassesOverAnEmptyFile) {
  const Board board{12, 12, {}, {{5, 1}}, {{0, 3}, {4, 4}}};
  save("old", fixture("damaged-header-v1"));
  save("empty", "");
  EXPECT_EQ(count(board, reusing({"empty", "old"}, "new")).total, count(board).total);
  EXPECT_TRUE(merge(paths({"new"})).complete);
  EXPECT_THAT(notes, Contains(HasSubstr("empty' is empty")));
  expect_published_count(kSize, reusing({"empty"}, ""));
}

TEST_F(Reuse, RefusesWhatDoesNotFitAndChangesNothing) {
  save_old("old");
  save("false", contents("old"));
  falsify("false");
  save("join", fixture("join-even-v1"));
  save("notes", "no journal\n");
  const auto expect_refusal = [&](const char* arguments, const Names& parts) {
    expect_failure(here(fmt::format("nqueens count {}", arguments)), 2, parts);
  };
  expect_refusal("11 --reuse old --journal new", {"cannot reuse 'old'", "another board"});
  expect_refusal("12 --reuse old --engine colour --journal new", {"leave out --engine"});
  expect_refusal("12 --reuse old join --journal new", {"'join'", "do not add up"});
  expect_refusal("12 --reuse absent --journal new", {"cannot read 'absent'"});
  expect_refusal("12 --reuse notes --journal new", {"'notes' is not a journal"});
  EXPECT_FALSE(std::filesystem::exists(folder / "new"));
  expect_refusal("12 --reuse old --journal join", {"'join' counts", "another --journal"});
  EXPECT_EQ(contents("join"), fixture("join-even-v1"));
  expect_refusal("12 --reuse old false", {"disagree", "333 to 341"});
  expect_refusal("12 --reuse false --journal old", {"disagree"});
  expect_refusal("12 --reuse old --shard 1/2", {"needs --journal"});
  expect_refusal("12 --reuse old --symmetry quarter-turn", {"leave out"});
  expect_refusal("8..12 --reuse old", {"range"});
  expect_refusal("--reuse old", {"count needs N"});
}

TEST_F(Reuse, TheSizeMayFollowAGlob) {
  save_old("a.journal");
  save_old("b.journal");
  save_old("3");
  for (const char* arguments : {"12 --reuse *.journal", "--reuse *.journal 12", "--reuse 3 3 12x12",
                                "--reuse a.journal 12 --reuse b.journal", "12 --reuse - <3"}) {
    const testing::Outcome outcome = shell(here(fmt::format("nqueens count {}", arguments)));
    EXPECT_EQ(outcome.out, "14200\n") << arguments;
    EXPECT_THAT(outcome.err, HasSubstr("342 units are taken"));
  }
}

TEST_F(Reuse, PassesThroughTheScriptForAJobArray) {
  save_old("old-1.journal", 20);
  EXPECT_EQ(shell(here("for i in 1 2 3; do SLURM_ARRAY_TASK_ID=$i bash '" NQUEENS_SOURCE
                       "/slurm/array.sbatch' 3 new 12 --reuse *.journal >/dev/null; done; "
                       "nqueens merge new-*.journal"))
                .out,
            "14200\n");
  EXPECT_EQ(old_units({"new-1.journal", "new-2.journal"}), 171U);
}

}  // namespace
}  // namespace nqueens
