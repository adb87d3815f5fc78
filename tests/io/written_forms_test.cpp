// Placements as other programs write them: the verdict is true, or the file is refused.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <numeric>
#include <random>

#include "nqueens/draw.hpp"
#include "nqueens/errors.hpp"
#include "nqueens/solve.hpp"
#include "tests/helpers/counts.hpp"
#include "tests/io/placement_text.hpp"

namespace nqueens {
namespace {

using testing::each_queen;
using testing::Queens;
using testing::read_placements;

/// Writes placements in many forms, with random marks, labels and surroundings.
class FormWriter {
 public:
  explicit FormWriter(unsigned seed) : random_(seed) {}

  int below(int limit) { return static_cast<int>(random_() % limit); }

  /// Chooses the form and the style of the next file.
  void restyle() {
    form_ = below(kForms);
    base_ = below(2);
    label_ = pick({"", "", "board = ", "Answer: ", "Solution #2: ", "Out[3]: ", "best found -> "});
    empty_ = pick({".", "_", "-", "0", "x", "o", "*", "#", "+", "\u25A1", "\U0001F7E9"});
    do {
      queen_ = pick({"Q", "q", "1", "X", "*", "#", "@", "$", "O", "8", "\u265B", "\U0001F451"});
    } while (queen_ == empty_ || (queen_ == "8" && empty_ != "0"));
    gap_ = queen_ == "8" ? " " : pick({" ", "", ",", "\t", " | ", ";"});
  }

  std::string file(const std::vector<Queens>& placements, int n) {
    std::string text =
        pick({"", "", "N-Queens, 2nd run\n", "# made on day 3\n", fmt::format("n = {}\n", n),
              "2026-01-05 10:30:00 INFO started\n", ">>> print(board)\n"});
    const std::string between = pick({"\n", "Next solution:\n", "----------\n\n"});
    for (const Queens& queens : placements)
      text += (&queens == placements.data() ? "" : between) + write(queens, n) + '\n';
    return text + pick({"", "", "Time: 0.003 s\n", "SATISFIABLE\n", "Found them in 12 steps\n"});
  }

  /// Whether a valid file may be refused, because its marks are also those of comments or numbers.
  [[nodiscard]] bool is_ambiguous() const {
    return form_ < kMarkedForms &&
           (empty_ + queen_).find_first_of("#$18*+-") != std::string::npos &&
           empty_ + queen_ != "01";
  }

 private:
  static constexpr int kMarkedForms = 6;
  static constexpr int kForms = 30;

  std::string pick(const std::vector<std::string>& choices) {
    return choices[below(static_cast<int>(choices.size()))];
  }

  /// Each queen through a pattern in which {0} is its row and {1} its column.
  [[nodiscard]] static std::string each(const Queens& queens, std::string_view between,
                                        std::string_view pattern, int base) {
    return each_queen(queens, between, [&](int row, int column) {
      return fmt::format(fmt::runtime(pattern), row + base, column + base);
    });
  }

  std::string write(const Queens& queens, int n) {
    // {0} is the row's number and {1} its cells.
    const auto rows = [&](std::string_view between, std::string_view pattern,
                          const std::string& empty, const std::string& queen,
                          std::string_view gap) {
      return each_queen(queens, between, [&](int row, int column) {
        std::vector<std::string> cells(n, empty);
        cells[column] = queen;
        return fmt::format(fmt::runtime(pattern), row + base_,
                           fmt::to_string(fmt::join(cells, gap)));
      });
    };
    std::vector<int> numbers(n);
    std::iota(numbers.begin(), numbers.end(), base_);
    const auto axis = [&](std::string_view gap) { return fmt::to_string(fmt::join(numbers, gap)); };
    const std::string rule = '+' + std::string((4 * n) - 1, '-') + "+\n";
    switch (form_) {
      case 0:
        return rows("\n", "{1}", empty_, queen_, gap_);
      case 1:
        return label_ + rows("\n", "{1}", empty_, queen_, gap_);
      case 2:
        return "  " + axis(" ") + '\n' + rows("\n", "{0} {1}", empty_, queen_, " ");
      case 3:
        return rows("\n", "Row {0}: {1}", empty_, queen_, " ");
      case 4:
        return label_ + '[' + rows(",\n ", "['{1}']", empty_, queen_, "', '") + ']';
      case 5:
        return rule + rows("", "| {1} |\n" + rule, empty_, queen_, " | ");
      case 6:
        return rule + rows("", "| {1} |\n" + rule, " ", "Q", " | ");
      case 7:
        return rows("\n", "{1}", "", "Q", ",");
      case 8:
        return label_ + "array([" + rows(",\n       ", "[{1}]", "0.", "1.", ", ") +
               "], dtype=float32)";
      case 9:
        return label_ + '[' + rows("\n ", "[{1}]", "False", " True", " ") + ']';
      case 10:
        return ',' + axis(",") + '\n' + rows("\n", "{0},{1}", "0", "1", ",");
      case 11:
        return rows("\n", "{1}", "0.000000000000000000e+00", "1.000000000000000000e+00", " ");
      case 12:
        return "     [,1] [,2]\n" + rows("\n", "[{0},]  {1}", "0", "1", "  ");
      case 13:
        return label_ + '[' + rows("; ", "{1}", "0", "1", " ") + "];";
      case 14:
        return label_ + '[' + rows("\n", "{1}", "0", "1", " ") + ']';
      case 15:
        return label_ + '[' + rows(", ", "[{1}]", "' '", "'Q'", ", ") + ']';
      case 16:
        return label_ + each(queens, " ", "{1}", base_);
      case 17:
        return label_ + '[' + each(queens, ", ", "{1}", base_) + "], fitness = 28";
      case 18:
        return "[1] " + each(queens, " ", "{1}", base_);
      case 19:
        return '[' + each(queens, ", ", "np.int64({1})", base_) + ']';
      case 20:
        return fmt::format("q = array1d(1..{}, [{}]);", n, each(queens, ", ", "{1}", 1));
      case 21:
        return each(queens, "\n", "{1}", base_);
      case 22:
        return fmt::format("{}\n{}", n, each(queens, "\n", "{0} {1}", base_));
      case 23:
        return label_ + '[' + each(queens, ", ", "({0}, {1})", base_) + ']';
      case 24:
        return label_ + '{' + each(queens, ", ", "{0}: {1}", base_) + '}';
      case 25:
        return each(queens, "\n", "q[{0}] = {1}", base_);
      case 26:
        return each(queens, "\n", "Queen at row {0}, column {1}", base_);
      case 27:
        return fmt::format("Answer: 1\nline({}) {}", n, each(queens, " ", "queen({0},{1})", 1));
      case 28:
        return "Qs = [" + each(queens, ",", "{0}-{1}", 1) + "] ;";
      default:
        return ",row,col\n" + each(queens, "\n", "{0},{0},{1}", base_);
    }
  }

  std::mt19937 random_;
  int form_ = 0;
  int base_ = 0;
  std::string label_;
  std::string empty_;
  std::string queen_;
  std::string gap_;
};

Queens random_solution(int n, FormWriter& writer) {
  return queens_of(solve(Board::square(n), {.method = SolveMethod::local,
                                            .seed = static_cast<unsigned>(writer.below(1000))})
                       .placement);
}

TEST(WrittenForms, GetTheTrueVerdictOrARefusal) {
  FormWriter writer(14);
  for (int trial = 0; trial < 6000; ++trial) {
    writer.restyle();
    const int n = 4 + writer.below(14);
    std::vector<Queens> placements(1 + writer.below(3));
    for (Queens& queens : placements) queens = random_solution(n, writer);
    // The first and last rows are the ones that a careless reader drops.
    const bool is_spoilt = trial % 2 == 1;
    if (is_spoilt) {
      Queens& queens = placements[writer.below(static_cast<int>(placements.size()))];
      const int row = std::array{0, n - 1, writer.below(n)}.at(writer.below(3));
      queens[row].column = (queens[row].column + 1 + writer.below(n - 1)) % n;
    }
    const std::string text = writer.file(placements, n);
    try {
      const testing::Reading reading = read_placements(text, {}, 1000);
      EXPECT_EQ(reading.result.invalid > 0, is_spoilt) << text;
      if (!is_spoilt) {
        EXPECT_EQ(reading.placements, placements) << text;
      }
    } catch (const InputError& error) {
      EXPECT_TRUE(is_spoilt || writer.is_ambiguous()) << text << error.what();
    }
  }
}

TEST(WrittenForms, AreNeverValidWithARowMissing) {
  FormWriter writer(15);
  for (int trial = 0; trial < 3000; ++trial) {
    writer.restyle();
    const int n = 5 + writer.below(8);
    Queens queens = random_solution(n, writer);
    const auto lost = writer.below(2) == 0 ? queens.begin() : queens.end() - 1;
    // Without a queen on the edge, the rest may be a smaller board's solution.
    if (lost->column == 0 || lost->column == n - 1) continue;
    queens.erase(lost);
    const std::string text = writer.file({queens}, n);
    try {
      EXPECT_GT(read_placements(text, {}, 1000).result.invalid, 0U) << text;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), ::testing::StartsWith("'f'"));
    }
  }
}

}  // namespace
}  // namespace nqueens
