// Several shards in one journal, and what `status` says of each.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "nqueens/journal.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::testing {
namespace {

using SeveralShards = InFolder;

TEST_F(SeveralShards, AddUpWithAStoredJournalOfOthers) {
  const std::string stored = " " NQUEENS_TEST_DATA "/shards-12-v2.journal";  // Of 1..3/10.
  const std::string count = "nqueens count 12 --engine backtrack --json --shard ";
  EXPECT_EQ(nlohmann::json::parse(shell(here(count + "5..10/10 --journal a")).out)["shard"],
            "5..10/10");
  expect_failure(here("nqueens merge a" + stored), 3, {"unfinished: 4/10\n"});
  expect_failure(here(count + "5/10 --journal a"), 2, {"another run", "shard 5..10/10"});
  EXPECT_EQ(shell(here(count + "4..4/10 --journal b")).exit_code, 0);
  EXPECT_EQ(shell(here("nqueens merge a b" + stored)).out, "14200\n");
  for (const char* bad : {"3..2/10", "0..2/10", "9..11/10", "1../10", "1..3", "1...3/10"})
    expect_failure(here(count + bad + " --journal c"), 2, {"1..3/40", bad});
}

TEST_F(SeveralShards, AreEachDonePartialOrNotStarted) {
  ASSERT_EQ(shell(here("nqueens count 12 --shard 2..4/6 --journal a && "
                       "nqueens count 12 --shard 2/3 --journal b && "
                       "nqueens count 12 --shard 1/4 --journal c && "
                       "nqueens count 12 --shard 9/12 --journal d"))
                .exit_code,
            0);
  using enum ShardState;
  EXPECT_THAT(status({folder / "a"}).shards,
              ::testing::ElementsAre(not_started, done, done, done, not_started, not_started));
  EXPECT_EQ(nlohmann::json::parse(shell(here("nqueens status b c --json")).out)["shards"],
            nlohmann::json::parse(R"([
    {"shard": "1/4", "state": "done"}, {"shard": "2/4", "state": "partial"},
    {"shard": "3/4", "state": "partial"}, {"shard": "4/4", "state": "not started"}])"));
  EXPECT_THAT(shell(here("nqueens status a d")).out,
              ::testing::ContainsRegex("done: 3/12 to 9/12\n +not started: 1/12, 2/12, 10/12 to"));
}

}  // namespace
}  // namespace nqueens::testing
