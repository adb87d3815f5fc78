#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "nqueens/nqueens.hpp"
#include "tests/helpers/counts.hpp"

namespace nqueens {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Pictures, ShowQueensBlockedSquaresAndConflicts) {
  const Picture valid{{2, 3, {}, {}, {{0, 1}}}, {{0, 0}, {1, 2}}};
  EXPECT_EQ(to_grid(valid), "Q # .\n. . Q\n");
  EXPECT_THAT(to_svg({&valid, 1}),
              AllOf(HasSubstr(R"(#queen" x="2" y="1")"), HasSubstr(R"(#blocked" x="1" y="0")"),
                    Not(HasSubstr("conflict"))));
  const Picture flawed{{2, 3}, {{0, 1}, {1, 2}}};
  EXPECT_THAT(to_svg({&flawed, 1}), HasSubstr(R"(class="conflict" d="M1.5 0.5L2.5 1.5")"));
  EXPECT_THROW(static_cast<void>(to_grid({{2, 2}, {{2, 0}}})), InputError);
}

TEST(Pictures, OfTheTreeShowEveryTryOrSayHowToGetFewer) {
  const std::string dot = tree_as_dot(4).value_or("");
  EXPECT_EQ(std::ranges::count(dot, '>'), summarise_search(4).tries);
  EXPECT_THAT(tree_as_svg(4).value_or(""),
              AllOf(HasSubstr("<svg"), HasSubstr("pruned: column of 0,0")));
  EXPECT_THAT([] { return tree_as_dot(32); },
              testing::throws_saying<InputError>("too many to draw", "--depth", "--first"));
}

}  // namespace
}  // namespace nqueens
