// Detects a board file's language, and validates what is read.
#include "host/io/notation/board_file.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/board/rules.hpp"
#include "host/io/notation/board_draft.hpp"
#include "host/io/notation/lexer.hpp"
#include "host/support/files.hpp"
#include "host/support/strings.hpp"
#include "host/support/text_normaliser.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace notation {
namespace {

struct Language {
  std::string_view name;
  BoardDraft (*read)(SourceText);
};

/// The language that the first line of `source` starts, if any.
std::optional<Language> language_of(const SourceText& source) {
  const std::string_view line = SourceText(source).take_line().text;
  Lexer lexer(
      {.file = {}, .text = line.substr(0, std::min(line.find_first_of("#%$"), line.find("/*")))});
  const Token first = lexer.take();
  if (first.is("{") && !lexer.peek().is("{")) return Language{"JSON", read_json_board};
  if (first.is("letting") || first.is("language")) return Language{"Essence'", read_essence};
  const std::string name = fold_name(first.text);
  if (is_one_of(name, {"n", "m", "row", "col"}) && lexer.peek().is("=")) {
    // A grid may have `n = 8` above it.
    const std::string_view next = trim(source.text.substr(line.size())).substr(0, 1);
    if (next.empty() || next.find_first_of(".Qq*_-01") == kNotFound)
      return Language{"MiniZinc data", read_minizinc};
  }
  // "Board (8 x 8)" is a title.
  if (is_board_fact(name) && lexer.take_if("(") && lexer.take().kind == Token::Kind::number &&
      is_one_of(lexer.peek().text, {",", ")", ".."})) {
    return Language{"ASP facts", read_asp_board};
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

/// Reads the board, and names its language.
std::pair<BoardDraft, std::string_view> read_draft(SourceText source, const Control& control) {
  skip_block_comments(source);
  std::vector<SourceText> titles;
  for (SourceText rest = source; !rest.text.empty();) {
    if (const std::string_view next = trim(SourceText(rest).take_line().text);
        next.starts_with("/*") || next.starts_with("%*"))
      skip_block_comments(rest);
    if (const std::optional<Language> language = language_of(rest)) {
      for (const SourceText& line : titles) skip_titles(line, control);
      return {language->read(rest), language->name};
    }
    titles.push_back(rest.take_line());
  }
  return {read_grid_board(source, control), "a grid"};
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
  auto [draft, language] = read_draft(source, control);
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
                           language, board.rows, board.columns, board.fixed.size(),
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
