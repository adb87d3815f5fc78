// Draws boards as SVG, one unit per square. The light and dark squares are a fill pattern, so the
// file grows with the number of queens and not with the area. The queen is a path, because not
// every viewer has a font with that glyph.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "host/board/judge.hpp"
#include "host/board/rules.hpp"
#include "host/io/draw/limits.hpp"
#include "nqueens/draw.hpp"

namespace nqueens {
namespace {

constexpr int kMaxNumberedSide = 32;

// Colour-blind readers can tell blue from vermilion, and a conflict is also marked with a ring.
constexpr std::string_view kFixedColour = "#0060a8";
constexpr std::string_view kConflictColour = "#c43c00";

constexpr std::string_view kDefinitions = R"svg(<defs>
<pattern id="checks" width="2" height="2" patternUnits="userSpaceOnUse"><rect width="2" height="2" fill="#f3ead8"/><path d="M1 0h1v1H0v1h1z" fill="#cdb794"/></pattern>
<g id="queen"><path d="M.27 .7L.17 .32L.36 .54L.39 .25L.5 .52L.61 .25L.64 .54L.83 .32L.73 .7ZM.25 .74H.75V.84H.25Z"/><circle cx=".17" cy=".29" r=".055"/><circle cx=".39" cy=".21" r=".055"/><circle cx=".61" cy=".21" r=".055"/><circle cx=".83" cy=".29" r=".055"/></g>
<g id="blocked"><rect width="1" height="1" fill="#8a8a8a"/><path d="M.2 .2L.8 .8M.8 .2L.2 .8" stroke="#d8d8d8" stroke-width=".06"/></g>
</defs>
)svg";

class SvgWriter {
 public:
  template <class... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Values>(values)...);
  }

  void add_board(const Picture& picture, int base) {
    const Board board = checked(picture.board);
    const Verdict verdict = judge(board, picture.queens);
    add(R"svg(<title>{}: {}</title><rect width="{}" height="{}" fill="url(#checks)" stroke="#444" stroke-width=".04"/>)svg",
        describe(board), verdict.valid() ? "valid" : "not a solution", board.columns, board.rows);
    if (std::max(board.rows, board.columns) <= kMaxNumberedSide) add_numbers(board, base);
    for (const Square square : board.blocked) add_shape("blocked", square, "");

    std::set<Square> at_fault(verdict.on_blocked.begin(), verdict.on_blocked.end());
    for (const auto& [first, second, line] : verdict.attacks) {
      at_fault.insert({first, second});
      add(R"(<path class="conflict" d="M{}.5 {}.5L{}.5 {}.5" stroke="{}" stroke-width=".09" stroke-linecap="round" opacity=".7"/>)",
          first.column, first.row, second.column, second.row, kConflictColour);
    }
    for (const Square square : at_fault) add_ring(square, R"(fill="#fff")");
    for (const Square square : verdict.missing_fixed)
      add_ring(square, R"(fill="none" stroke-dasharray=".12")");
    for (const Square queen : picture.queens) {
      const bool is_fixed = std::ranges::binary_search(board.fixed, queen);
      const std::string_view colour = at_fault.contains(queen) ? kConflictColour : "#1b1b1b";
      add_shape("queen", queen, fmt::format(R"( fill="{}")", is_fixed ? kFixedColour : colour));
    }
  }

  std::string finish() { return std::move(text_) + "</svg>\n"; }

 private:
  void add_numbers(const Board& board, int base) {
    // Use a large font and scale it down, because some viewers round a tiny font size to zero.
    add("\n"
        R"svg(<g transform="scale(.01)" font-family="sans-serif" font-size="32" fill="#444" text-anchor="middle">)svg");
    for (int row = 0; row < board.rows; ++row)
      add(R"(<text x="-35" y="{}">{}</text>)", (100 * row) + 61, row + base);
    for (int column = 0; column < board.columns; ++column) {
      add(R"(<text x="{}" y="-20">{}</text>)", (100 * column) + 50, column + base);
    }
    add("</g>\n");
  }

  void add_shape(std::string_view shape, Square square, std::string_view attributes) {
    add(R"(<use xlink:href="#{}" x="{}" y="{}"{}/>)"
        "\n",
        shape, square.column, square.row, attributes);
  }

  void add_ring(Square square, std::string_view attributes) {
    add(R"(<circle class="conflict" cx="{}.5" cy="{}.5" r=".46" stroke="{}" stroke-width=".05" {}/>)"
        "\n",
        square.column, square.row, kConflictColour, attributes);
  }

  std::string text_;
};

}  // namespace

std::string to_svg(std::span<const Picture> pictures, int base) {
  int rows = 1;
  int columns = 1;
  PictureBudget budget;
  for (const auto& [board, queens] : pictures) {
    budget.add(board, queens.size());
    rows = std::max(rows, board.rows);
    columns = std::max(columns, board.columns);
  }
  // Each board has a margin of one square above it and to its left.
  const auto count = static_cast<int>(pictures.size());
  const int across = std::max(1, static_cast<int>(std::ceil(std::sqrt(count))));
  const int down = std::max(1, (count + across - 1) / across);
  const double width = (across * (columns + 1)) + 0.5;
  const double height = (down * (rows + 1)) + 0.5;
  const double pixels = std::min(56.0, 1400 / std::max(width, height));

  SvgWriter svg;
  svg.add(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{:.0f}" height="{:.0f}" viewBox="0 0 {} {}">)"
      "\n{}",
      std::ceil(width * pixels), std::ceil(height * pixels), width, height, kDefinitions);
  svg.add(R"(<rect width="100%" height="100%" fill="#fff"/>)"
          "\n");
  for (int i = 0; i < count; ++i) {
    svg.add(R"svg(<g transform="translate({} {})">)svg", (i % across * (columns + 1)) + 1,
            (i / across * (rows + 1)) + 1);
    svg.add_board(pictures[i], base);
    svg.add("</g>\n");
  }
  return svg.finish();
}

}  // namespace nqueens
