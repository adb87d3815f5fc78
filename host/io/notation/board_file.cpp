// Detects a board file's language from its first line of data, and validates what is read.
#include "host/io/notation/board_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/board/rules.hpp"
#include "host/io/notation/board_draft.hpp"
#include "host/io/notation/facts.hpp"
#include "host/io/notation/grid.hpp"
#include "host/support/files.hpp"
#include "host/support/strings.hpp"
#include "host/support/text_normaliser.hpp"
#include "host/system/memory.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace notation {
namespace {

constexpr std::string_view kExpectedBoard =
    "board: one is Essence', JSON, ASP facts, MiniZinc data, or a grid of . Q and #";

struct Language {
  std::string_view name;
  BoardDraft (*read)(SourceText);
};

BoardDraft read_grid_board(SourceText source) {
  const std::vector<GridRow> rows = read_grid_rows(source, GridKind::board);
  if (rows.empty()) source.fail("this grid has no squares");
  if (rows.size() > kMaxSearchSide) {
    source.fail_at(rows[kMaxSearchSide].line,
                   fmt::format("a grid may have at most {} rows", kMaxSearchSide));
  }
  require_memory(2 * sizeof(Square) * static_cast<double>(rows.size() * rows.at(0).cells.size()),
                 "this grid");
  return {.rows = ParsedNumber{static_cast<int>(rows.size()), source.line},
          .columns = ParsedNumber{static_cast<int>(rows[0].cells.size()), source.line},
          .fixed = {.squares = squares_with(kQueenCell, rows, source)},
          .blocked = {.squares = squares_with(kBlockedCell, rows, source)}};
}

std::optional<Language> language_of(std::string_view line) {
  if (is_grid_line(line, GridKind::board)) return Language{"a grid", read_grid_board};
  if (has_fact(line)) return Language{"ASP facts", read_asp_board};
  Lexer lexer({.file = {}, .text = without_comment(line)});
  if (lexer.peek().is("{")) return Language{"JSON", read_json_board};
  if (lexer.peek().is("letting") || lexer.peek().is("language")) {
    return Language{"Essence'", read_essence};
  }
  const Token name = lexer.take();
  if ((name.is("n") || name.is("m") || name.is("row") || name.is("col")) && lexer.peek().is("=")) {
    return Language{"MiniZinc data", read_minizinc};
  }
  return std::nullopt;
}

/// Removes any block comments from the front of `source`.
void skip_block_comments(SourceText& source) {
  for (std::string_view text;
       (text = trim(source.text)).starts_with("/*") || text.starts_with("%*");) {
    const std::size_t close = text.find(text[0] == '/' ? "*/" : "*%", 2);
    if (close == std::string_view::npos) return;
    const std::string_view skipped(source.text.begin(), text.begin() + close + 2);
    source.line += std::ranges::count(skipped, '\n');
    source.text.remove_prefix(skipped.size());
  }
}

/// Detects the language, and removes everything before the board from `source`.
Language find_language(SourceText& source, const Control& control) {
  TitleSkipper titles(control);
  // A line such as ----- or ##### is usually a divider, but may be the first row of a grid.
  std::optional<SourceText> first_divider;
  while (!source.text.empty()) {
    if (const std::string_view next = trim(SourceText(source).take_line().text);
        next.starts_with("/*") || next.starts_with("%*"))
      skip_block_comments(source);
    const SourceText from_here = source;
    const SourceText line = source.take_line();
    const std::string_view text = trim(line.text);
    if (text.find_first_not_of("#*-= \t") == std::string_view::npos) {
      if (!first_divider && is_grid_line(text, GridKind::board)) first_divider = from_here;
    } else if (const std::optional<Language> language = language_of(text)) {
      source = language->read == read_grid_board ? first_divider.value_or(from_here) : from_here;
      return *language;
    } else if (!is_blank(without_comment(text))) {
      if (!is_prose(text))
        line.fail(fmt::format("{} begins no {}", in_quotes(text), kExpectedBoard));
      titles.skip(line, kExpectedBoard);
      first_divider.reset();
    }
  }
  if (!first_divider) throw InputError(fmt::format("'{}' has no board in it", source.file));
  source = *first_divider;
  return {"a grid", read_grid_board};
}

int checked_side(const std::optional<ParsedNumber>& size, const SourceText& source) {
  if (!size) source.fail("the board's size is not given");
  if (size->value < 1 || size->value > kMaxSearchSide) {
    source.fail_at(size->line, fmt::format("a board file's sides are from 1 to {}, not {}",
                                           kMaxSearchSide, size->value));
  }
  return size->value;
}

std::vector<Square> to_zero_based(ParsedSquares parsed, const Board& board,
                                  const SourceText& source) {
  for (std::size_t i = 0; i < parsed.lines.size(); ++i) {
    Square& square = parsed.squares[i];
    square = {square.row - parsed.base, square.column - parsed.base};
    if (!is_on(board, square)) {
      source.fail_at(
          parsed.lines[i],
          fmt::format("{} is off the {}x{} board; these squares count from {}",
                      describe(square, parsed.base), board.rows, board.columns, parsed.base));
    }
  }
  return std::move(parsed.squares);
}

}  // namespace

Board parse_board(SourceText source, const Control& control) {
  const Language language = find_language(source, control);
  BoardDraft draft = language.read(source);
  const int base = draft.fixed.squares.empty() ? draft.blocked.base : draft.fixed.base;
  Board board{checked_side(draft.rows, source), checked_side(draft.columns, source)};
  board.fixed = to_zero_based(std::move(draft.fixed), board, source);
  board.blocked = to_zero_based(std::move(draft.blocked), board, source);
  try {
    board = checked(std::move(board), base);
  } catch (const InputError& error) {
    throw InputError(fmt::format("'{}': {}", source.file, error.what()));
  }
  control.note(fmt::format("read '{}' as {}: {}x{}, with {} fixed and {} blocked", source.file,
                           language.name, board.rows, board.columns, board.fixed.size(),
                           board.blocked.size()));
  return board;
}

}  // namespace notation

Board read_board(const std::filesystem::path& path, const Control& control) {
  const std::string name = path.string();
  const std::string text = normalise_text(read_file(path, notation::kMaxFileBytes), name);
  return notation::parse_board({name, text}, control);
}

}  // namespace nqueens
