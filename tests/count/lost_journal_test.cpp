// A journal that is deleted, renamed, replaced or overwritten while a count writes to it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <utility>

#include "tests/count/journal_fixture.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens {
namespace {

class LostJournal : public testing::WithJournals {
 protected:
  /// Counts in run/j, runs the shell command in run/ once some work is on disk, and then stops.
  CountResult count_during(const std::string& command) {
    std::filesystem::remove_all(folder / "run");
    make_directory(folder / "run");
    CountOptions options = journalled("run/j", Engine::colour);
    std::stop_source stop;
    options.control.stop = stop.get_token();
    options.control.on_progress = [&, has_run = false](const Progress& progress) mutable {
      if (has_run) stop.request_stop();
      if (progress.units_done > 0 && !std::exchange(has_run, true)) {
        EXPECT_EQ(testing::shell(here("cd run && " + command)).exit_code, 0);
      }
    };
    return count(21, options);
  }
};

TEST_F(LostJournal, IsWrittenAgainWithAllItsWork) {
  for (const char* command :
       {"rm j", "mv j k", "rm -r ../run", ": >j", "head -c 150 j >k && mv k j",
        "sort j >k && mv k j", "head -n 2 j >k && cat k >j", "cp j k && cat k >>j"}) {
    SCOPED_TRACE(command);
    notes.clear();
    const CountResult result = count_during(command);
    EXPECT_THAT(notes, ::testing::ElementsAre(::testing::HasSubstr("has all the work again")));
    const MergeResult kept = merge({folder / "run/j"});
    EXPECT_EQ(kept.units_done, result.units_done);
    EXPECT_EQ(kept.total, result.total);
    EXPECT_EQ(kept.units_unchecked, 0U);
  }
}

TEST_F(LostJournal, MovesAsideForAnyOtherFile) {
  const std::string rescued = "run/j.rescued-" + std::to_string(getpid());
  for (const char* command :
       {"echo notes >j", "echo notes >k && mv k j", "rm j && nqueens count 8 --journal j"}) {
    SCOPED_TRACE(command);
    EXPECT_THAT(
        [&] { return count_during(std::string(command) + " && cp j theirs"); },
        ::testing::ThrowsMessage<MachineError>(::testing::AllOf(
            ::testing::HasSubstr(rescued), ::testing::Not(::testing::HasSubstr("same command")))));
    EXPECT_EQ(contents("run/j"), contents("run/theirs"));
    const MergeResult kept = merge({folder / rescued});
    EXPECT_GT(kept.units_done, 0U);
    EXPECT_EQ(kept.units_unchecked, 0U);
  }
}

}  // namespace
}  // namespace nqueens
