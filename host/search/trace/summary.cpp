// `summarise_search`: the size of the textbook search tree, and of brute-force searches.
#include <algorithm>
#include <set>

#include "host/board/rules.hpp"
#include "host/board/symmetry.hpp"
#include "host/engines/reference/search.hpp"
#include "nqueens/count.hpp"
#include "nqueens/trace.hpp"

namespace nqueens {
namespace {

/// start * first * (first - step) * ..., with `count` factors after `start`. The largest product
/// exceeds 128 bits from N=17, so this multiplies decimal digits.
std::string decimal_product(int start, int first, int count, int step) {
  std::string digits = std::to_string(start);
  for (int i = 0; i < count; ++i) {
    const int factor = first - (i * step);
    if (factor <= 0) return "0";
    int carry = 0;
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit, carry /= 10) {
      carry += (*digit - '0') * factor;
      *digit = static_cast<char>('0' + (carry % 10));
    }
    if (carry > 0) digits.insert(0, std::to_string(carry));
  }
  return digits;
}

int safe_squares_beside(Square queen, int n) {
  reference::Queens queens(n, reference::kEmpty);
  queens[queen.row] = queen.column;
  int safe = 0;
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n && row != queen.row; ++column) {
      safe += reference::is_safe(queens, row, column) ? 1 : 0;
    }
  }
  return safe;
}

void add_brute_force(int n, SearchSummary& summary) {
  const std::vector<Symmetry> symmetries = symmetries_of(Board::square(n));
  for (int index = 0; index < n * n; ++index) {
    const Square square{index / n, index % n};
    if (std::ranges::any_of(symmetries,
                            [&](Symmetry each) { return each.image(square, n, n) < square; }))
      continue;
    ++summary.first_squares;
    summary.most_safe_squares = std::max(summary.most_safe_squares, safe_squares_beside(square, n));
  }
  summary.ordered_layouts = decimal_product(1, n * n, n, 1);
  summary.reduced_layouts =
      decimal_product(summary.first_squares, summary.most_safe_squares, n - 1, 1);
  summary.one_in_each_row = decimal_product(1, n, n, 0);
  summary.permutations = decimal_product(1, n, n, 1);
}

}  // namespace

SearchSummary summarise_search(int n, const Resources& resources, const Control& control) {
  require_searchable(Board::square(n), "trace");
  SearchSummary summary{.nodes_per_level = {1}, .nodes = 1};
  add_brute_force(n, summary);
  std::set<std::string, std::less<>> notes_given;
  CountOptions options{.resources = resources, .control = control};
  options.control.on_note = [&](std::string_view note) {
    if (notes_given.emplace(note).second) control.note(note);
  };
  // The nodes on level r are the solutions of an r x n board, which the fast engines can count.
  for (int rows = 1; rows <= n; ++rows) {
    options.unique = rows == n;
    const CountResult level = count(Board{rows, n}, options);
    if (!level.complete) return summary;
    summary.tries += summary.nodes_per_level.back() * n;
    summary.nodes_per_level.push_back(level.total);
    summary.nodes += level.total;
    summary.unique = level.unique.value_or(0);
  }
  summary.complete = true;
  return summary;
}

}  // namespace nqueens
