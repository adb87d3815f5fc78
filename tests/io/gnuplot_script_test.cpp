// Runs gnuplot on a generated script.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "host/io/plot/figure.hpp"
#include "tests/helpers/folder.hpp"
#include "tests/helpers/program.hpp"

namespace nqueens::testing {
namespace {

using GnuplotScript = InFolder;

TEST_F(GnuplotScript, ALabelReachesGnuplotAsText) {
  const std::string label = "'\"; system 'touch x'; `touch x`\n!touch x \"1\" \\2 @3";
  save("f.gp", plotting::gnuplot_script(
                   {"f", label, label, {{.title = label, .x_label = label, .y_label = label}}}));
  EXPECT_EQ(shell(here("gnuplot f.gp")).exit_code, 0);
  EXPECT_THAT(contents("f.svg"), ::testing::HasSubstr("`touch x`"));
  EXPECT_THAT(contents("f.svg"), ::testing::HasSubstr(R"("1" \2 @3)"));
  EXPECT_FALSE(std::filesystem::exists(folder / "x"));
}

}  // namespace
}  // namespace nqueens::testing
