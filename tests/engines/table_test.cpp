#include "host/engines/table.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <utility>

#include "host/board/rules.hpp"
#include "tests/helpers/engines.hpp"

namespace nqueens {
namespace {

using testing::engines_taking;
using ::testing::IsSupersetOf;

TEST(EngineTable, NoTwoRowsShareAnEnumeratorOrASpelling) {
  std::set<Engine> engines{Engine::automatic};
  std::set<std::string_view> words{to_string(Engine::automatic)};
  for (const EngineInfo& info : engines_of_journals()) {
    EXPECT_TRUE(engines.insert(info.engine).second) << info.name;
    EXPECT_TRUE(words.insert(info.name).second) << info.name;
    EXPECT_TRUE(!info.other_spelling || words.insert(*info.other_spelling).second) << info.name;
  }
}

TEST(EngineTable, EachRowMakesItsOwnEngine) {
  const CountOptions options;
  for (const EngineInfo& info : engines_of_journals()) {
    EXPECT_EQ(make_engine(checked(Board::square(8)), info.engine, options)->engine(), info.engine);
  }
}

TEST(EngineTable, EachRowKnowsHowManyUnitsItsEngineHas) {
  const CountOptions options;
  for (const EngineInfo& info : engines_of_journals()) {
    for (const Board& each : {Board::square(8), Board::square(22), Board{12, 12, 12, {{0, 3}}}}) {
      const Board board = checked(each);
      for (int numbering = 1; info.takes(board) && numbering <= info.latest_numbering(board);
           ++numbering) {
        EXPECT_EQ(info.units(board, numbering), info.make(board, options, numbering)->units())
            << info.name;
      }
    }
  }
}

TEST(EngineTable, EachRowHasWhatBenchAndSelftestNeed) {
  for (const EngineInfo& info : all_engines()) {
    SCOPED_TRACE(info.name);
    for (const auto& sizes : {info.bench.quick_sizes, info.bench.sizes}) {
      // Every size that `bench` times is 10 or more.
      ASSERT_NE(sizes.empty(), info.takes(Board::square(10)));
      if (sizes.empty()) continue;
      EXPECT_LE(std::ranges::max(sizes), info.bench.largest);
      const bool is_sampled = info.bench.largest > info.bench.largest_whole;
      EXPECT_TRUE(!is_sampled || info.bench.make_cross_check != nullptr);
    }
    EXPECT_GT(info.selftest.largest_on_cpu, 0);
    EXPECT_NE(info.selftest.gpu_sizes.empty(), info.runs_on_gpus());
    EXPECT_NE(info.selftest.emulated_gpu_sizes.empty(), info.runs_on_gpus());
  }
}

// Other tests ask the table which engines to try, so they would not notice a row losing a feature.
TEST(EngineTable, KeepsWhatHasBeenReleased) {
  using enum Engine;
  EXPECT_THAT(engines_taking(Board::square(32)),
              IsSupersetOf({backtrack, colour, constraint, reference}));
  EXPECT_THAT(engines_taking({32, 31, 5, {{0, 0}}, {{5, 30}}}),
              IsSupersetOf({backtrack, constraint, reference}));
  EXPECT_THAT(engines_taking({40, 33, 2, {}, {{1, 1}}}), IsSupersetOf({constraint, reference}));
  for (const auto& engines :
       {testing::gpu_engines(), testing::audited_engines(), testing::cross_checked_engines()}) {
    EXPECT_THAT(engines, IsSupersetOf({backtrack, colour}));
  }
}

TEST(EngineTable, ARowAnswersToEitherSpelling) {
  EngineInfo info = engine_info(Engine::transfer);
  EXPECT_FALSE(info.is_called(""));
  info.other_spelling = "meet";
  EXPECT_TRUE(info.is_called("transfer"));
  EXPECT_TRUE(info.is_called("meet"));
  EXPECT_FALSE(info.is_called("backtrack"));
}

TEST(EngineTable, AnAuditMayHaveAnotherMethodOnGpus) {
  AuditInfo how{"by hand", nullptr};
  EXPECT_EQ(how.method_on(Backend::cuda), "by hand");
  how.gpu_method = "by machine";
  EXPECT_EQ(how.method_on(Backend::cuda), "by machine");
  EXPECT_EQ(how.method_on(Backend::cpu), "by hand");
}

TEST(EngineTable, SaysWhichCountsCanRunOnGpus) {
  EXPECT_TRUE(can_run_on_gpus(Engine::automatic, {6, 12}));
  EXPECT_TRUE(can_run_on_gpus(Engine::join, Board::square(8)));
  EXPECT_FALSE(can_run_on_gpus(Engine::constraint, Board::square(8)));
  EXPECT_FALSE(can_run_on_gpus(Engine::automatic, {70, 33, 2, {}, {{1, 1}}}));
}

}  // namespace
}  // namespace nqueens
