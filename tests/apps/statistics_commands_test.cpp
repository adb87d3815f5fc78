// estimate, sample and heatmap, as a user runs them.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens {
namespace {

using SolutionStatistics = testing::InFolder;

nlohmann::json json_from(const std::string& command) {
  return nlohmann::json::parse(testing::shell(command + " --json").out);
}

TEST_F(SolutionStatistics, AboveN32AnEstimateIsOnlyALogarithm) {
  const auto json = json_from("nqueens estimate 100 --time-limit 2");
  EXPECT_TRUE(json["count"].is_null() && json["seconds"].is_null());
  EXPECT_NEAR(json["log_count"].get<double>(), 270.274,
              3 * (json["log_count_high"].get<double>() - json["log_count_low"].get<double>()));
  EXPECT_THAT(testing::shell("nqueens estimate 20 --count-only --time-limit 2").out,
              ::testing::ContainsRegex("^Solutions: [34][.0-9]+e\\+10"));
  testing::expect_failure("nqueens estimate 10001", 2, {"10000"});
}

TEST_F(SolutionStatistics, MergeAndStatusCompareACountWithAnEstimate) {
  ASSERT_EQ(testing::shell(here("nqueens count 14 --journal j")).exit_code, 0);
  for (const std::string command : {"merge", "status"}) {
    EXPECT_LT(json_from(here("nqueens " + command +
                             " j --estimate --estimate-time 1"))["estimate"]["standard_errors"],
              6);
    EXPECT_FALSE(json_from(here("nqueens " + command + " j")).contains("estimate"));
  }
}

TEST_F(SolutionStatistics, ASampleIsPrintedAsAListIs) {
  EXPECT_EQ(testing::shell("nqueens sample 50 --count 3 --seed 1 | nqueens verify -").out,
            "valid\n");
  EXPECT_EQ(testing::shell("nqueens sample 6 --count 200 --seed 1 | sort -u").out,
            testing::shell("nqueens list 6").out);
  EXPECT_EQ(json_from("nqueens sample 8 --count 4")["solutions"].size(), 4);
  EXPECT_EQ(testing::shell("nqueens sample 3").exit_code, 1);
  EXPECT_EQ(testing::shell("nqueens sample 5000 --count 1000 --time-limit 0.3").exit_code, 3);
}

TEST_F(SolutionStatistics, AHeatMapIsCsvJsonOrAPicture) {
  EXPECT_EQ(testing::shell("nqueens heatmap 4").out, "0,1,1,0\n1,0,0,1\n1,0,0,1\n0,1,1,0\n");
  EXPECT_EQ(json_from("nqueens heatmap 8")["squares"][0],
            nlohmann::json({"4", "8", "16", "18", "18", "16", "8", "4"}));
  const auto estimated = json_from("nqueens heatmap 40 --time-limit 2");
  EXPECT_EQ(estimated["exact"], false);
  EXPECT_EQ(estimated["errors"].size(), 40);
  EXPECT_THAT(testing::shell("nqueens heatmap 8 --format svg").out,
              ::testing::HasSubstr("Exact, over 92 solutions"));
}

}  // namespace
}  // namespace nqueens
