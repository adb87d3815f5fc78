#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "host/count/journal/coverage.hpp"
#include "tests/count/journal_fixture.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/engines.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens {
namespace {

using ::testing::ElementsAre;
using testing::expect_failure;
using ::testing::HasSubstr;
using testing::shell;
using Merge = testing::WithJournals;
using Audit = testing::WithJournals;

TEST_F(Merge, ShardsAddUpEvenIfSomeAreEmpty) {
  for (const Engine engine : testing::gpu_engines()) {
    for (const auto& [n, shards] : {std::pair{13, 7}, {12, 3}, {4, 9}, {2, 2}}) {
      Uint128 parts = 0;
      std::vector<std::filesystem::path> journals;
      for (int index = shards; index >= 1; --index) {
        const CountOptions options = journalled(
            fmt::format("{}-{}-{}", to_string(engine), n, index), engine, {index, shards});
        const CountResult part = count(n, options);
        EXPECT_TRUE(part.complete);
        parts += part.total;
        journals.push_back(options.journal.value());
      }
      const MergeResult merged = merge(journals, {.unique = true});
      EXPECT_TRUE(merged.complete);
      EXPECT_EQ(parts, published::kAll[n]);
      EXPECT_EQ(merged.total, published::kAll[n]);
      EXPECT_EQ(merged.unique, published::kUnique[n]);
    }
  }
}

TEST_F(Merge, NamesMissingShardsAcceptsOverlapsAndRefusesTheRest) {
  for (const int index : {1, 2, 3, 4, 5}) {
    const auto part =
        shell(here(fmt::format("nqueens count 12 --shard {0}/5 --journal {0}", index)));
    EXPECT_EQ(part.exit_code, 0);
    EXPECT_THAT(part.err, HasSubstr("only a part"));
  }
  static_cast<void>(
      shell(here("nqueens count 12 --journal all --threads 3; nqueens count 11 --journal 11")));
  expect_failure(here("nqueens merge 2"), 3, {"1/5, 3/5 to 5/5"});
  EXPECT_EQ(shell(here("nqueens merge 1 2 3 3 4 - < 5")).out, "14200\n");
  EXPECT_EQ(shell(here("nqueens merge 1 2 all 3 4 5")).out, "14200\n");
  expect_failure(here("nqueens merge 1 11"), 2, {"another run", "N=11"});
  expect_failure(here("nqueens merge 1 absent"), 2, {"cannot read 'absent'"});
  falsify("3", {Board::square(12), Engine::backtrack});
  expect_failure(here("nqueens merge 1 2 all 3 4 5"), 1, {"disagree"});
  for (const char* shard : {"0/3", "4/3", "3", "1/", "a/b", "1/1e7"}) {
    expect_failure(fmt::format("nqueens count 8 --shard {}", shard), 2, {"--shard", "I/M"});
  }
  expect_failure("nqueens count 8 --shard 1/2 --unique", 2, {"merging"});
}

TEST_F(Merge, AnOlderCopyDoesNotBringAWithdrawnRecordBack) {
  const journal::RunIdentity run{Board::square(10), Engine::join};
  testing::expect_published_count(run.board.rows, journalled("old", run.engine));
  falsify("old", run);
  const std::string old = contents("old");
  const journal::EntryCodec codec(run);
  const std::size_t last = old.rfind("done");
  journal::Entry entry = codec.parse(old.substr(last, old.size() - last - 1)).value();
  entry.withdraws = true;
  save("new", old + codec.line(entry) + '\n');
  EXPECT_FALSE(merge({folder / "old", folder / "new"}).complete);
  testing::expect_published_count(run.board.rows, journalled("new"));
  EXPECT_EQ(merge({folder / "old", folder / "new"}).total, published::kAll[run.board.rows]);
}

TEST(Coverage, DeducesATotalByAddingAndSubtracting) {
  std::vector<Record> records{{{0, 6}, 60}, {{4, 6}, 70}};
  EXPECT_FALSE(journal::deduce_total({0, 10}, records).has_value());
  EXPECT_THAT(journal::cover({0, 10}, records).gaps, ElementsAre(UnitRange{6, 4}));
  records.push_back({{4, 2}, 25});
  EXPECT_EQ(journal::deduce_total({0, 10}, records), 105);
  records.push_back({{0, 4}, 35});
  EXPECT_FALSE(journal::find_disagreement(records).has_value());
  records.push_back({{6, 4}, 44});
  EXPECT_TRUE(journal::find_disagreement(records).has_value());
}

TEST_F(Audit, PassesATrueJournalAndFindsAFalseRecord) {
  for (const Engine engine : testing::audited_engines()) {
    for (const int n : {1, 5, 12, 13}) {
      const std::string name = fmt::format("{}-{}", to_string(engine), n);
      testing::expect_published_count(n, journalled(name, engine));
      const AuditResult sound = audit(folder / name, {.sample = 1000});
      EXPECT_TRUE(sound.complete && sound.disagreements.empty());
      EXPECT_EQ(sound.units_checked, sound.units_total);
      EXPECT_EQ(sound.solutions_checked, published::kAll[n]);
      falsify(name, {Board::square(n), engine});
      const AuditResult unsound = audit(folder / name, {.sample = 1000});
      ASSERT_EQ(unsound.disagreements.size(), 1U);
      EXPECT_EQ(unsound.disagreements[0].recorded, unsound.disagreements[0].recounted + 1);
    }
  }
}

TEST_F(Audit, TheProgramSaysWhatItCovered) {
  testing::expect_published_count(12, journalled("j", Engine::join));
  const std::string command = here("nqueens audit j --sample 3 --seed 5");
  EXPECT_THAT(shell(command).out,
              ::testing::ContainsRegex("3 of [0-9]+ records by backtracking.*all agree"));
  EXPECT_EQ(shell(command).out, shell(command).out);
  falsify("j", {Board::square(12), Engine::join});
  const testing::Outcome outcome = shell(here("nqueens audit j --sample 1e3"));
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.out, HasSubstr("1 DISAGREE"));
  expect_failure(here("nqueens audit j --sample 0"), 2, {"at least 1"});
}

}  // namespace
}  // namespace nqueens
