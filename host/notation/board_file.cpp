#include "host/notation/board_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/board/rules.hpp"
#include "host/formats/text_file.hpp"
#include "host/machine/memory.hpp"
#include "host/notation/board_draft.hpp"
#include "host/notation/facts.hpp"
#include "host/notation/grid.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace notation {
namespace {

constexpr int kMostTitleLines = 10;

struct Language {
  std::string_view name;
  BoardDraft (*read)(Source);
};

BoardDraft read_grid_board(Source source) {
  const std::vector<GridRow> rows = read_grid_rows(source, GridOf::board);
  if (rows.size() > kMaxSearchSide) {
    source.fail_at(rows[kMaxSearchSide].line,
                   fmt::format("a grid may have at most {} rows", kMaxSearchSide));
  }
  require_memory(2 * sizeof(Square) * static_cast<double>(rows.size() * rows.at(0).cells.size()),
                 "this grid");
  return {.rows = Size{static_cast<int>(rows.size()), source.line},
          .columns = Size{static_cast<int>(rows[0].cells.size()), source.line},
          .fixed = {.squares = squares_with(kQueenCell, rows, source)},
          .blocked = {.squares = squares_with(kBlockedCell, rows, source)}};
}

std::optional<Language> language_of(std::string_view line) {
  // A rule of # may decorate any file.
  const bool is_rule = trim(line).find_first_not_of("#-") == std::string_view::npos;
  if (is_grid_line(line, GridOf::board) && !is_rule) return Language{"a grid", read_grid_board};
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

/// Takes any titles off the source.
Language find_language(Source& source, const Control& control) {
  Source rest = source;
  bool in_comment = false;
  bool has_cells = false;
  for (int titles = 0; !rest.text.empty();) {
    const Source line = rest.take_line();
    const std::string_view text = trim(line.text);
    in_comment = in_comment || text.starts_with("/*") || text.starts_with("%*");
    if (in_comment) {
      in_comment =
          text.find("*/") == std::string_view::npos && text.find("*%") == std::string_view::npos;
    } else if (const std::optional<Language> language = language_of(text)) {
      return *language;
    } else if (is_grid_line(text, GridOf::board)) {
      has_cells = true;
    } else if (!is_blank(without_comment(text))) {
      if (!is_prose(text) || ++titles > kMostTitleLines) {
        line.fail(
            fmt::format("{} begins no board: one is Essence', JSON, ASP facts, MiniZinc data, "
                        "or a grid of . Q and #",
                        in_quotes(text)));
      }
      control.note(fmt::format("'{}' line {} is taken as a title", line.file, line.line));
      source = rest;
      has_cells = false;
    }
  }
  if (has_cells) return {"a grid", read_grid_board};
  throw InputError(fmt::format("'{}' has no board in it", source.file));
}

int side(const std::optional<Size>& size, const Source& source) {
  if (!size) source.fail("the board's size is not given");
  if (size->value < 1 || size->value > kMaxSearchSide) {
    source.fail_at(size->line, fmt::format("a board file's sides are from 1 to {}, not {}",
                                           kMaxSearchSide, size->value));
  }
  return size->value;
}

std::vector<Square> from_zero(WrittenSquares written, const Board& board, const Source& source) {
  for (std::size_t i = 0; i < written.lines.size(); ++i) {
    Square& square = written.squares[i];
    square = {square.row - written.base, square.column - written.base};
    if (!is_on(board, square)) {
      source.fail_at(
          written.lines[i],
          fmt::format("{} is off the {}x{} board; these squares count from {}",
                      describe(square, written.base), board.rows, board.columns, written.base));
    }
  }
  return std::move(written.squares);
}

}  // namespace

Board parse_board(Source source, const Control& control) {
  const Language language = find_language(source, control);
  BoardDraft draft = language.read(source);
  const int base = draft.fixed.squares.empty() ? draft.blocked.base : draft.fixed.base;
  Board board{side(draft.rows, source), side(draft.columns, source)};
  board.fixed = from_zero(std::move(draft.fixed), board, source);
  board.blocked = from_zero(std::move(draft.blocked), board, source);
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
  const std::string text = normalise_text(read_file(path, notation::kMostFileBytes), name);
  return notation::parse_board({name, text}, control);
}

}  // namespace nqueens
