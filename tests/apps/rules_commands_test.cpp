// --rules, --symmetry and tables, as a user runs them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens {
namespace {

class RulesCommands : public testing::InFolder {
 protected:
  [[nodiscard]] std::string out(const std::string& command) const {
    return testing::shell(here(command)).out;
  }
};

TEST_F(RulesCommands, KeepJournalsThatKnowTheirRules) {
  for (const auto& [flags, total] :
       {std::pair<std::string, std::string>{"13 --rules toroidal", "4524\n"},
        {"18 --symmetry half-turn", "18104\n"}}) {
    EXPECT_EQ(out("rm -f a b; for s in 1:a 2:b; do nqueens count " + flags +
                  " --shard ${s%:*}/2 --journal ${s#*:} >/dev/null; done; nqueens merge a b"),
              total);
    EXPECT_EQ(testing::shell(here("nqueens audit a b")).exit_code, 0);
    testing::expect_failure(
        here("nqueens count " + flags.substr(0, 2) + " --shard 1/2 --journal a"), 2,
        {"another run", "rules"});
    testing::expect_failure(here("nqueens merge a b --estimate"), 2, {"ordinary queens"});
  }
}

TEST_F(RulesCommands, ResumeStoredJournals) {
  for (const auto& [name, flags, total] :
       {std::tuple{"toroidal-17", "17 --rules toroidal", "140692\n"},
        {"semiqueen-11", "11 --rules semiqueen", "596483\n"},
        {"half-turn-22", "22 --symmetry half-turn", "1250692\n"},
        {"few-queens-40", "40 --queens 3", "528070800\n"}}) {
    EXPECT_EQ(out(std::string("nqueens count ") + flags + " --reuse " NQUEENS_TEST_DATA "/" + name +
                  "-v2.journal"),
              total);
  }
}

TEST_F(RulesCommands, ReadThemFromAnyBoardFile) {
  // These queens share only a rising diagonal.
  for (const char* text :
       {R"({"n": 3, "rules": "semiqueen", "fixed": [[0, 1], [1, 0]]})",
        "Rules: Semiqueen\r\n.Q.\r\nQ..\r\n...\r\n",
        "letting n = 3\nletting rules be semiqueen\nletting init = [[0, 1], [1, 0]]",
        "board(3).\nqueen(1,2). queen(2,1).\nrules(semiqueen).\n"}) {
    save("board", text);
    EXPECT_EQ(out("nqueens list --board board"), "1 0 2\n") << text;
  }
  save("board", ".Q.\nQ..\n...\n");
  EXPECT_EQ(out("nqueens count --board board --rules semiqueen"), "1\n");
  save("board", "rules = amazon\n...\n...\n...\n");
  testing::expect_failure(here("nqueens count --board board"), 2, {"line 1", "superqueen"});
}

TEST_F(RulesCommands, VerifyNamesTheAttack) {
  EXPECT_THAT(out("echo 1 3 0 2 | nqueens verify - --rules superqueen"),
              ::testing::HasSubstr("(0, 1) and (1, 3) are a knight's move apart"));
  EXPECT_EQ(out("nqueens solve 6 --rules semiqueen --json | nqueens verify -"), "valid\n");
}

TEST_F(RulesCommands, NameWhatCanTakeThem) {
  testing::expect_failure("nqueens count 8 --rules toroidal --engine colour", 2,
                          {"backtrack", "reference"});
  testing::expect_failure("nqueens sample 8 --rules superqueen", 2, {"count", "list"});
  testing::expect_failure("nqueens count 5x7 --rules toroidal", 2, {"square"});
  testing::expect_failure("nqueens count 38 --rules toroidal", 2, {"37"});
  testing::expect_failure("nqueens count 41 --symmetry half-turn", 2, {"40"});
  testing::expect_failure("nqueens count 65 --queens 3", 2, {"64"});
}

TEST_F(RulesCommands, PrintTables) {
  EXPECT_EQ(out("nqueens count 1..2x2..3"), "1 2 2\n1 3 3\n2 2 0\n2 3 2\n");
  EXPECT_EQ(out("nqueens count 2..3 --queens 1..2"), "2 1 4\n2 2 0\n3 1 9\n3 2 8\n");
  EXPECT_EQ(out("nqueens count 2..3x3..3 --queens 1..2"), "2 3 1 6\n2 3 2 2\n3 3 1 9\n3 3 2 8\n");
  EXPECT_EQ(out("nqueens count 1..2x3"), "1 3\n2 2\n");
  testing::expect_failure("nqueens count 1..9999x1..9999", 2, {"100000"});
}

}  // namespace
}  // namespace nqueens
