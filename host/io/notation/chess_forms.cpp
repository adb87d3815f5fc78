// Placements as chess players write them: FEN, and algebraic squares.
#include <fmt/format.h>

#include <cctype>
#include <span>
#include <utility>

#include "host/io/notation/forms.hpp"

namespace nqueens::notation {
namespace {

/// Removes any digits from the front and returns their value, capped at `kMaxBoardSide` + 1.
int take_digits(std::string_view& text) {
  std::int64_t number = 0;
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1)) {
    number = std::min<std::int64_t>((10 * number) + (text[0] - '0'), kMaxBoardSide + 1);
  }
  return static_cast<int>(number);
}

/// Reads a square such as b4 or Qb4 as {rank, file}, both from 1. The files after z are aa, ab and
/// so on.
std::optional<Square> algebraic_square(std::string_view word) {
  constexpr int kMaxLetters = 2;
  if (word.size() > 2 && word[0] == 'Q' && is_letter(word[1])) word.remove_prefix(1);
  int file = 0;
  for (int letters = 0; letters < kMaxLetters && !word.empty() && is_letter(word[0]); ++letters) {
    file = (26 * file) + std::tolower(word[0]) - 'a' + 1;
    word.remove_prefix(1);
  }
  const int rank = take_digits(word);
  const bool is_valid = file > 0 && rank > 0 && rank <= kMaxSearchSide && word.empty();
  return is_valid ? std::optional(Square{rank, file}) : std::nullopt;
}

}  // namespace

bool is_fen(std::string_view line) {
  const std::string_view field = line.substr(0, line.find_first_of(" \t,;"));
  return field.find('/') != std::string_view::npos &&
         field.find_first_of("Qq") != std::string_view::npos &&
         field.find_first_not_of("0123456789/QqKkRrBbNnPp\"") == std::string_view::npos;
}

void read_fen(SourceText source, ReadContext& context) {
  while (!source.text.empty()) {
    const SourceText line = source.take_line();
    const std::vector<std::string_view> fields = words_of(without_comment(line.text));
    if (fields.empty()) continue;
    if (std::ranges::any_of(std::span(fields).subspan(1), is_fen))
      line.fail("there is more than one FEN; give each a line of its own");
    ParsedPlacement parsed{.form = "FEN", .line = line.line, .may_be_one_based = false};
    Square at;
    int width = 0;
    const std::string ranks = std::string(fields[0]) + '/';
    for (std::string_view rest = ranks; !rest.empty();) {
      const int empty = take_digits(rest);
      if (at.column + empty >= kMaxBoardSide) line.fail("this rank is too wide");
      at.column += empty;
      if (rest[0] == 'Q' || rest[0] == 'q') {
        parsed.squares.push_back({at.row, at.column++});
      } else if (rest[0] != '/') {
        line.fail(fmt::format("{} is not FEN for queens alone", in_quotes(fields[0])));
      } else if (at.column == 0 || (at.row > 0 && at.column != width)) {
        line.fail(fmt::format("rank {} from the top has {} squares, and the first has {}",
                              at.row + 1, at.column, width));
      } else {
        width = at.column;
        at = {at.row + 1, 0};
      }
      rest.remove_prefix(1);
    }
    parsed.extent = Extent{at.row, width};
    context.on_placement(std::move(parsed));
  }
}

bool is_algebraic(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line.substr(0, kMaxHeaderBytes));
  return !words.empty() && algebraic_square(words[0]) &&
         (words.size() == 1 || algebraic_square(words[1]));
}

void read_algebraic(SourceText source, ReadContext& context) {
  std::vector<ParsedPlacement> lines;
  while (!source.text.empty()) {
    const SourceText line = source.take_line();
    ParsedPlacement parsed{
        .form = "algebraic notation", .line = line.line, .may_be_one_based = false};
    for (const std::string_view word : words_of(without_comment(line.text))) {
      const std::optional<Square> square = algebraic_square(word);
      if (!square) line.fail(fmt::format("{} is no square such as b4", in_quotes(word)));
      parsed.squares.push_back(*square);
    }
    if (!parsed.squares.empty()) lines.push_back(std::move(parsed));
  }
  for (ParsedPlacement& parsed : group_into_placements(std::move(lines), context.declared)) {
    const int side = max_coordinate(parsed.squares);
    const Extent extent = context.declared.extent.value_or(Extent{side, side});
    for (Square& square : parsed.squares) {
      if (square.row > extent.rows || square.column > extent.columns) {
        source.fail_at(parsed.line,
                       fmt::format("file {} of rank {} is off the {}x{} board", square.column,
                                   square.row, extent.rows, extent.columns));
      }
      square = {extent.rows - square.row, square.column - 1};
    }
    parsed.extent = extent;
    context.on_placement(std::move(parsed));
  }
}

}  // namespace nqueens::notation
