// Journals, audits and rechecks on emulated GPUs, some of which fail or give wrong answers.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "host/count/count.hpp"
#include "tests/count/journal_fixture.hpp"
#include "tests/emulated/fixture.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/engines.hpp"
#include "tests/helpers/program.hpp"

namespace emulator {
namespace {

using nqueens::Backend;
using nqueens::CountOptions;
using nqueens::Engine;
using nqueens::testing::expect_published_count;
using nqueens::testing::gpu_engines;
using nqueens::testing::throws_saying;
using ::testing::HasSubstr;

class LongRun : public nqueens::testing::WithJournals {
 protected:
  void TearDown() override {
    reset({});
    WithJournals::TearDown();
  }

  CountOptions on_gpus(const std::string& name, Engine engine) {
    CountOptions options = journalled(name, engine);
    options.resources = {Backend::cuda};
    return options;
  }
};

/// The number of kernel launches in the engine's self-check, so that a fault can start after it.
int launches_of_the_check(Engine engine, const DeviceSetup& device = small(t4())) {
  reset({.devices = {device}});
  nqueens::engine_info(engine).check_gpu(0);
  return static_cast<int>(activity(0).launches);
}

int board_for(Engine engine) { return engine == Engine::join ? 12 : 14; }

TEST_F(LongRun, TheOthersCarryOnWhenAGpuIsLost) {
  for (const Engine engine : gpu_engines()) {
    const int good_launches = launches_of_the_check(engine) + 3;
    reset({.devices = {small(t4(), Fault::lost, good_launches), small(t4())}});
    notes.clear();
    expect_published_count(board_for(engine), on_gpus(std::string(to_string(engine)), engine));
    EXPECT_THAT(notes, ::testing::Contains(HasSubstr("GPU 0 (emulated T4) failed")));
  }
}

TEST_F(LongRun, LosingEveryGpuAtOnceLeavesNothingUncheckedAndResumes) {
  for (const Engine engine : gpu_engines()) {
    const int good_launches = launches_of_the_check(engine) + (engine == Engine::join ? 100 : 6);
    const DeviceSetup faulty = small(t4(), Fault::kernel_fault, good_launches);
    for (const auto& devices : {std::vector{faulty}, {faulty, small(t4())}}) {
      reset({.devices = devices});
      const std::string name = std::string(to_string(engine)) + std::to_string(devices.size());
      EXPECT_THAT([&] { return nqueens::count(board_for(engine), on_gpus(name, engine)); },
                  throws_saying<nqueens::MachineError>("GPU", "the same command resumes"));
      EXPECT_THAT(contents(name), HasSubstr("void "));
      EXPECT_EQ(nqueens::merge({folder / name}).units_unchecked, 0U);
      expect_published_count(board_for(engine), journalled(name));
    }
  }
}

TEST_F(LongRun, AJournalTellsTwoCardsOfOneModelApart) {
  reset({.devices = {small(t4()), small(t4())}});
  expect_published_count(14, on_gpus("j", Engine::backtrack));
  const auto workers = nqueens::status({folder / "j"}).workers;
  ASSERT_EQ(workers.size(), 2U);
  EXPECT_EQ(workers[1].info.device, "GPU 1 (emulated T4) GPU-00000001");
}

TEST_F(LongRun, AGpuThatBeginsToLieIsCaughtAndItsRecordsAreRedone) {
  for (const Engine engine : gpu_engines()) {
    const int good_launches = launches_of_the_check(engine) + (engine == Engine::join ? 30 : 4);
    reset({.devices = {small(t4(), Fault::wrong_result, good_launches)}});
    const std::string name(to_string(engine));
    EXPECT_THAT([&] { return nqueens::count(board_for(engine), on_gpus(name, engine)); },
                throws_saying<nqueens::MachineError>("wrong answer", "GPU 0"));
    EXPECT_THAT(contents(name), HasSubstr("void "));
    expect_published_count(board_for(engine), journalled(name));
  }
}

TEST_F(LongRun, ALiarThatIsKilledAndResumedCannotConfirmItsOwnWork) {
  const int good_launches = launches_of_the_check(Engine::backtrack) + 1;
  for (int run = 0; run < 2; ++run) {
    reset({.devices = {small(t4(), Fault::wrong_result, good_launches)}});
    EXPECT_THAT([&] { return nqueens::count(12, on_gpus("j", Engine::backtrack)); },
                throws_saying<nqueens::MachineError>("wrong answer", "GPU 0"));
    ASSERT_THAT(contents("j"), HasSubstr("\n# withdrawn"));
    // As if it had been killed just before its withdrawal.
    if (run == 0) save("j", contents("j").substr(0, contents("j").find("# withdrawn")));
    EXPECT_FALSE(nqueens::merge({folder / "j"}).complete);
  }
  expect_published_count(12, journalled("j"));
}

TEST_F(LongRun, AnotherGpusRecountStopsALiarInMidRun) {
  const int good_launches = launches_of_the_check(Engine::backtrack) + 1;
  reset({.devices = {small(t4(), Fault::wrong_result, good_launches), small(t4())}});
  CountOptions options = on_gpus("j", Engine::backtrack);
  options.depth = 6;
  EXPECT_THAT(
      [&] {
        return nqueens::count_with(nqueens::Board::square(15), options, nullptr,
                                   {.recheck_interval = 2});
      },
      throws_saying<nqueens::MachineError>("gave a wrong answer", "GPU 0", "GPU 1"));
  expect_published_count(15, journalled("j"));
}

TEST_F(LongRun, AJournalMovesBetweenBackEndsAndAGpuAuditsIt) {
  reset({.devices = {small(t4())}});
  for (const Engine engine : gpu_engines()) {
    const std::string name(to_string(engine));
    expect_published_count(10, journalled(name, engine));
    save(name, contents(name).substr(0, contents(name).find("\ndone ") + 50));
    ASSERT_FALSE(nqueens::merge({folder / name}).complete) << "no work is left for the GPU";
    expect_published_count(10, on_gpus(name, Engine::automatic));
  }
  const auto audited = nqueens::audit(folder / "join", {.sample = 4, .resources = {Backend::cuda}});
  EXPECT_TRUE(audited.complete && audited.disagreements.empty());
  EXPECT_EQ(audited.records_checked, 4U);
}

TEST_F(LongRun, MpiRanksShareOutTheGpusAndOutliveOneThatIsLost) {
  if (nqueens::testing::shell("command -v nqueens-mpi-emulated").exit_code != 0) {
    GTEST_SKIP() << "nqueens-mpi-emulated was not built";
  }
  const int good_launches = launches_of_the_check(Engine::backtrack, {t4()});
  const nqueens::testing::Outcome outcome = nqueens::testing::shell(
      "NQUEENS_EMULATED_DEVICES=2 NQUEENS_EMULATED_CARD=t4 NQUEENS_EMULATED_FAULT=lost:1:" +
      std::to_string(good_launches) + " " +
      nqueens::testing::on_ranks(2, "nqueens-mpi-emulated count 14"));
  EXPECT_EQ(outcome.out, "365596\n");
  EXPECT_THAT(outcome.err, HasSubstr("rank 1's GPU 1 (emulated T4) failed"));
}

}  // namespace
}  // namespace emulator
