#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numeric>
#include <random>

#include "tests/helpers/counts.hpp"
#include "tests/io/file_variants.hpp"
#include "tests/io/placement_text.hpp"

namespace nqueens {
namespace {

using testing::each_queen;
using testing::Queens;
using testing::read_placements;

/// The placement in every form. The first `kRepeatableForms` may occur many times in one file.
std::vector<std::string> plain_files_for(const Queens& queens, int base) {
  const auto n = static_cast<int>(queens.size());
  const auto number = [&](int, int column) { return std::to_string(column + base); };
  const auto cells = [n](const std::string& empty, const std::string& queen,
                         const std::string& gap) {
    return [=](int, int column) {
      std::vector<std::string> row(n, empty);
      row[column] = queen;
      return fmt::to_string(fmt::join(row, gap));
    };
  };
  const auto pair = [&](const char* pattern, int from) {
    return [=](int row, int column) {
      return fmt::format(fmt::runtime(pattern), row + from, column + from);
    };
  };
  const auto run = [](int empty) { return empty > 0 ? std::to_string(empty) : ""; };
  std::vector<std::string> files{
      each_queen(queens, " ", number),
      fmt::format("[{}]", each_queen(queens, ", ", number)),
      fmt::format("{};", each_queen(queens, ";", number)),
      fmt::format("q = ({})", each_queen(queens, ",\n", number)),
      each_queen(queens, "\n", cells(".", "Q", " ")),
      each_queen(queens, "\n", cells("_", "*", "")),
      each_queen(queens, "\n", cells("0", "1", ",")),
      each_queen(queens, "\n", cells("-", "q", "|")),
      fmt::format("[[{}]]", each_queen(queens, "], [", cells("0", "1", ", "))),
      fmt::format(R"([["{}"]])", each_queen(queens, R"(",")", cells(".", "Q", ""))),
      each_queen(queens, " ",
                 [&](int row, int column) { return fmt::format("{:c}{}", 'a' + column, n - row); }),
      each_queen(
          queens, "/",
          [&](int, int column) { return fmt::format("{}Q{}", run(column), run(n - 1 - column)); }),
      each_queen(queens, " ", pair("queen({},{}).", 1)),
      each_queen(queens, "\n", pair("queen({}, {}).", 1)),
      each_queen(queens, "\n", number),
      fmt::format("Row,Column\n{}", each_queen(queens, "\n", pair("{},{}", base))),
      fmt::format("col row\n{}", each_queen(queens, "\n", pair("{1} {0}", base))),
      fmt::format("[{}]", each_queen(queens, ", ", pair("({}, {})", base))),
      fmt::format(R"({{"seconds": 1e-05, "more": {{"a": [1]}}, "best": [{}]}})",
                  each_queen(queens, ",", number))};
  if (n <= 9) files.push_back(each_queen(queens, "", number));
  for (std::string& file : files) file += '\n';
  return files;
}

constexpr std::size_t kRepeatableForms = 13;

Queens random_queens(int n, std::mt19937& random) {
  std::vector<int> columns(n);
  std::iota(columns.begin(), columns.end(), 0);
  std::ranges::shuffle(columns, random);
  Queens queens;
  for (int row = 0; row < n; ++row) queens.push_back({row, columns[row]});
  return queens;
}

TEST(Placements, AnyComesBackFromEveryFormHoweverItIsSaved) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
  for (int trial = 0; trial < 40; ++trial) {
    const Queens queens = random_queens(3 + (trial / 2), random);
    for (const std::string& file : plain_files_for(queens, trial % 2)) {
      for (const std::string& saved : testing::file_variants(file)) {
        SCOPED_TRACE(saved);
        ASSERT_EQ(read_placements(saved).placements, std::vector<Queens>{queens});
      }
    }
  }
}

TEST(Placements, AFileMayHaveMany) {
  std::mt19937 random(8);  // NOLINT(bugprone-random-generator-seed)
  for (std::size_t form = 0; form < kRepeatableForms; ++form) {
    for (const char* between : {"", "\n", "# next\n"}) {
      std::vector<Queens> all;
      std::string file;
      for (int i = 0; i < 3; ++i)
        file += plain_files_for(all.emplace_back(random_queens(6, random)), 1)[form] + between;
      SCOPED_TRACE(file);
      EXPECT_EQ(read_placements(file).placements, all);
    }
  }
  EXPECT_EQ(read_placements("2413\n3142\n").result.placements, 2U);
  EXPECT_EQ(
      read_placements("clingo version 5\nAnswer: 1\nq(1,1)\nAnswer: 2\nq(1,1)\nSATISFIABLE\nTime : "
                      "0.001s (CPU: 0.0s)\n")
          .result.placements,
      2U);
  EXPECT_EQ(read_placements("Solution 1:\n\u265B . .\n. . \u2655\nSolution 2:\n. . Q\nQ . .\n")
                .result.placements,
            2U);
}

TEST(Placements, AListMayBeLongerThanTheHeadThatDecidesTheForm) {
  std::string file;
  for (int i = 0; i < 150'000; ++i) file += "1 3 0 2\r\n";
  const VerifyResult result = read_placements(file + "0 1 2 3\r\n", {}, 4093).result;
  EXPECT_EQ(result.invalid, 1U);
  EXPECT_EQ(result.first_invalid.at(0).line, 150'001U);
}

TEST(Placements, TheBaseIsFoundOrGivenOrSaidToBeAssumed) {
  EXPECT_EQ(read_placements("1 3 0 2").result.base, 0);
  EXPECT_EQ(read_placements("2 4 1 3").result.base, 1);
  EXPECT_EQ(read_placements("- 1 -\n3 - -\n", {.queens = 1}).result.base, 1);
  std::string notes;
  const Control control{.on_note = [&](std::string_view note) { notes += note; }};
  EXPECT_EQ(read_placements("1 3", {.board = Board{2, 5}, .control = control}).result.invalid, 0U);
  EXPECT_THAT(notes, ::testing::HasSubstr("as list, 0-based (by default"));

  const Board board{2, 5, {}, {{0, 0}}};
  EXPECT_THAT([&] { return read_placements("1 3", {.board = board}); },
              testing::throws_saying<InputError>("line 1", "--one-based"));
  EXPECT_EQ(read_placements("1 3", {.board = board, .base = 1}).result.invalid, 0U);
  EXPECT_EQ(read_placements("1 3", {.board = board, .base = 0}).result.invalid, 1U);
}

TEST(Placements, ReadsMatricesOfFloatsBannersLabelsAndDividers) {
  const Queens queens{{0, 1}, {1, 3}, {2, 0}, {3, 2}};
  for (const char* text : {"[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]",
                           "0.0,1.0,0.0,0.0\n0.0,0.0,0.0,1.0\n1.0,0.0,0.0,0.0\n0.0,0.0,1.0,0.0",
                           "# ****\n1 3 0 2", "Solution #1: [1, 3, 0, 2]"}) {
    EXPECT_EQ(read_placements(text).placements, std::vector<Queens>{queens}) << text;
  }
  EXPECT_EQ(read_placements(".Q..\n...Q\nQ...\n..Q.\n----\n.Q..\n...Q\nQ...\n..Q.").placements,
            std::vector<Queens>(2, queens));
  EXPECT_EQ(read_placements("- - 1\n- 1 -\n1 - -", {.board = Board{3, 1}}).result.placements, 3U);
}

TEST(Placements, AnInvalidOneIsNeverReadAsValid) {
  for (const char* text :
       {"1 3 - 2", ".Q..\n...Q\n....\n..Q.", "QQ..\n....\n...Q\n.Q..", "b4 d3 a2", "b4 b4 d3 a2",
        "queen(1,2). queen(2,4). queen(3,1).", "Q\nQ\nQ\nQ", "1Q2/3Q/4/2Q1", "2 2 3 3",
        "Solution 0 1 2 3\n2 0 3 1", "b4 d3 a2 c1\nb4 d3 a2",
        "num(1..8). queen(1,2). queen(2,4). queen(3,1). queen(4,3)."}) {
    EXPECT_EQ(read_placements(text).result.invalid, 1U) << text;
  }
}

TEST(Placements, NamesTheLineAndTheCause) {
  const std::vector<std::array<std::string, 3>> cases{
      {"# nothing\n", "'f'", "no placement"},
      {".Q..\n...Q\nQ...\nxxQx", "line 4", "no cell"},
      {"Solution 0 1 2\n2 0 3 1", "line 1", "If it is a title"},
      {"queen(1,1). block(1,1).", "line 1", "--board"},
      {R"({"n":8,"solution":[1,3,0,2]})", "line 1", "the board 8x8"},
      {"1Q2/3Q/Q3/2Q1, 1Q2/1Q2/1Q2/1Q2", "line 1", "more than one FEN"},
      {"1 3 0 2\n0", "line 2", "cut short"},
      {"0 2 4 1", "line 1", "from 0 to 4 do not fit"},
      {"1 3 0 2\n2 4 1 3", "line 2", "counts from 0"},
      {"1 3 0 7", "line 1", "--board 6x10"},
      {"1 3 O 2\n2 0 3 1", "line 1", "'O' is not a number"},
      {"1 3 0 2\noops\n", "line 2", "'oops'"},
      {"1,,3,0", "line 1", "left out"},
      {"1 3 0 2.5", "line 1", "whole number"},
      {"1 -3 0 2", "line 1", "-3"},
      {"\n[1, 3,\n0, 2", "line 2", "never closed"},
      {std::string(1'000'000, '['), "line 1", "never closed"},
      {"{\"best\": " + std::string(1'000'000, '['), "line 1", "end of the file"},
      {"123456789012", "line 1", "N=9"},
      {"1\n3\n0 2", "line 3", "has 2 numbers"},
      {".Q..\n...Q\nQ..\n..Q.", "line 3", "has 3 squares"},
      {".Q..\n...Q\nX...\n..Q.", "line 3", "'X' is no cell"},
      {".,Q,,.\n", "line 1", "left out"},
      {"1Q2/3Q/Q4/2Q1", "line 1", "rank 3"},
      {"1Q2/3K/Q3/2Q1", "line 1", "queens alone"},
      {"b4 d3\na2 c", "line 2", "'c'"},
      {"queen(1,2).\nqueen(2;4).", "line 2", "no fact"},
      {"queen(0,1).", "line 1", "counts from 1"},
      {"Row,Column\n0,1\n1,x", "line 3", "'x'"},
      {"Row,Column\n0,1\n1,", "line 3", "one for its column"},
      {"\"|title |", "'f'", "no placement"},
      {".Q.\n...\nQ..\n..Q\n", "line 1", "a column may be missing"},
      {"Row,Column\n,1", "line 2", "one number for its row"}};
  for (const auto& [text, where, why] : cases) {
    EXPECT_THAT([&text = text] { return read_placements(text, {}, 1000); },
                testing::throws_saying<InputError>(where, why))
        << text.substr(0, 80);
  }
}

TEST(Placements, ReadsTablesByTheirHeaders) {
  const std::vector<Queens> expected{{{0, 1}, {1, 3}, {2, 0}, {3, 2}}};
  for (const char* text : {"q4,q2,q3,q1,cost\n3,4,1,2,0\n", "q0 q1 q2 q3\n-- -- -- --\n1 3 0 2\n",
                           "row  col\n---  ---\n0 1\n1 3\n2 0\n3 2\n",
                           "--  --  --  --\n 1   3   0   2\n--  --  --  --\n",
                           "Row,Column\n-,-\n0,1\n1,3\n2,0\n3,2\n"}) {
    EXPECT_EQ(read_placements(text).placements, expected) << text;
  }
  // The first line only looks like a header.
  const auto squares = read_placements("a3 a1 a2 d4\nb4 d3 a2 c1\n");
  EXPECT_EQ(squares.result.invalid, 1U);
  EXPECT_THAT(squares.placements, ::testing::ElementsAre(::testing::SizeIs(4), expected[0]));
}

}  // namespace
}  // namespace nqueens
