#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/count/journal_fixture.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens {
namespace {

using testing::expect_failure;
using testing::on_ranks;
using testing::shell;

class Mpi : public testing::WithJournals {
 protected:
  void SetUp() override {
#ifndef NQUEENS_HAS_MPI
    GTEST_SKIP() << "this build has no MPI";
#endif
    WithJournals::SetUp();
  }
};

TEST_F(Mpi, CountsUnderOtherRules) {
  EXPECT_EQ(shell(on_ranks(2, "nqueens-mpi count 16 --rules superqueen")).out, "202900\n");
  EXPECT_EQ(shell(on_ranks(2, "nqueens-mpi count 24 --symmetry half-turn")).out, "11675080\n");
}

TEST_F(Mpi, AnyNumberOfRanksPrintsTheCountOnce) {
  EXPECT_EQ(shell(on_ranks(1, "nqueens-mpi count 8")).out, "92\n");
  EXPECT_EQ(shell(on_ranks(4, "nqueens-mpi count 2")).out, "0\n");
  EXPECT_EQ(shell(on_ranks(3, "nqueens-mpi count 15 --engine colour")).out, "2279184\n");
  EXPECT_EQ(shell(on_ranks(2, "nqueens-mpi count 14 --unique --threads 3")).out, "45752\n");
}

TEST_F(Mpi, RanksFinishAJoinJournalInItsOwnUnits) {
  save("j", fixture("join-v1"));
  EXPECT_EQ(shell(here(on_ranks(3, "nqueens-mpi count 13 --journal j"))).out, "73712\n");
  EXPECT_EQ(merge({folder / "j"}).engine, Engine::join);
}

TEST_F(Mpi, RanksCountInTheNumberingOfTheJournal) {
  const Board board = checked(Board::square(16));
  for (int numbering = 1; numbering <= engine_info(Engine::colour).latest_numbering(board);
       ++numbering) {
    begin("j", {board, Engine::colour, numbering});
    EXPECT_EQ(shell(here(on_ranks(3, "nqueens-mpi count 16 --journal j"))).out, "14772512\n");
  }
}

TEST_F(Mpi, RanksTakeTheEngineAndTheWorkOfAReusedJournal) {
  save("old", fixture("colour-v1"));
  const testing::Outcome outcome =
      shell(here(on_ranks(3, "nqueens-mpi count --reuse old 15 --journal j")));
  EXPECT_EQ(outcome.out, "2279184\n");
  EXPECT_THAT(outcome.err, ::testing::HasSubstr("reusing N=15 by the colour engine, numbering 1"));
  EXPECT_TRUE(merge({folder / "j"}).complete);
  expect_failure(here(on_ranks(2, "nqueens-mpi count 14 --reuse old")), 2, {"another board"});
  expect_failure(on_ranks(2, "nqueens-mpi count 14 --shard 1/2"), 2, {"needs --journal"});
}

TEST_F(Mpi, ReportsAnAnswerThatAClosedStdoutCannotTake) {
  const testing::Outcome outcome = shell(on_ranks(1, "sh -c 'exec nqueens-mpi count 8 <&- >&-'"));
  EXPECT_EQ(outcome.exit_code, 4);
  EXPECT_THAT(outcome.err,
              ::testing::HasSubstr("stdout: Bad file descriptor. The output was:\n92"));
}

TEST_F(Mpi, DoesNotDeadlockIfEverySendWaitsForItsReceiver) {
  const std::string preload =
      "env ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0 "
      "LD_PRELOAD='" NQUEENS_BUILD "/tests/libsynchronous_sends.so' ";
  const testing::Outcome outcome = shell(
      here(on_ranks(3, "timeout -s KILL 60 " + preload +
                           "nqueens-mpi count 17 --engine backtrack --threads 3 --journal j")));
  EXPECT_EQ(outcome.out, "95815104\n") << outcome.err;
  // More threads made records than two ranks have.
  EXPECT_GT(std::stoi(shell(here("grep -c ^source j")).out), 6);
  EXPECT_TRUE(merge({folder / "j"}).complete);
}

TEST_F(Mpi, RefusesToBeOneOfSeveralWorldsThatSlurmStarted) {
  const std::string alone =
      "ASAN_OPTIONS=detect_leaks=0 OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_btl=self nqueens-mpi "
      "count 8";
  expect_failure("SLURM_NTASKS=4 " + alone, 2, {"Slurm has 4 tasks", "--mpi="});
  EXPECT_EQ(shell("SLURM_NTASKS=4 SLURM_STEP_NUM_TASKS=1 " + alone).out, "92\n");
  EXPECT_EQ(shell("SLURM_NTASKS=4 " + on_ranks(2, "nqueens-mpi count 8")).out, "92\n");
  expect_failure(on_ranks(2, "nqueens-mpi count 4..8"), 2, {"one board"});
}

TEST_F(Mpi, OnlyTheFirstRankNeedsTheBoardsFile) {
  save("board", "letting n = 12\nletting init = [[3, 1]]\nletting blocks = [[1, 1], [9, 5]]\n");
  const Board board{12, 12, 9, {{3, 1}}, {{0, 0}, {8, 4}}};
  EXPECT_EQ(shell(here(on_ranks(3, "nqueens-mpi count --board - --queens 9 <board"))).out,
            to_string(count(board).total) + '\n');
  expect_failure(here(on_ranks(3, "nqueens-mpi count --board absent")), 2,
                 {"cannot read 'absent'"});
}

TEST_F(Mpi, ErrorsAndStopsHaveThePlainProgramsExitCodes) {
  save("notes", "no journal\n");
  expect_failure(here(on_ranks(3, "nqueens-mpi count 8 --journal notes")), 2, {"not a journal"});
  expect_failure(on_ranks(2, "nqueens-mpi count 99"), 2, {"1 to 32"});
  expect_failure(on_ranks(3, "nqueens-mpi count 26 --backend cpu --time-limit 1"), 3, {"stopped"});
}

TEST_F(Mpi, AKilledRankCostsNothingThatTheJournalHas) {
  // Rank 1 is killed once the journal has records, and takes the job down with it.
  save("rank.sh", R"sh(
nqueens-mpi count 18 --engine backtrack --backend cpu --threads 1 --journal j &
if [ "$OMPI_COMM_WORLD_RANK" = 1 ]; then
  until [ "$(cat j 2>/dev/null | wc -l)" -gt 12 ]; do sleep 0.02; done
  kill -9 $!
fi
wait $!
)sh");
  const testing::Outcome killed =
      shell(here(on_ranks(3, "sh rank.sh") + "; s=$?; flock j true; exit $s"));
  EXPECT_NE(killed.exit_code, 0);
  EXPECT_EQ(killed.out, "");
  EXPECT_GT(merge({folder / "j"}).units_done, 0U);
  for (int again = 0; again < 2; ++again) {
    EXPECT_EQ(shell(here(on_ranks(2, "nqueens-mpi count 18 --journal j"))).out, "666090624\n");
  }
}

}  // namespace
}  // namespace nqueens
