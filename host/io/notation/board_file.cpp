// Detects a board file's language, and validates what is read.
#include "host/io/notation/board_file.hpp"

#include <regex>
#include <utility>

#include "host/board/rules.hpp"
#include "host/io/notation/board_draft.hpp"
#include "host/io/values.hpp"
#include "host/support/files.hpp"
#include "host/support/text_normaliser.hpp"

namespace nqueens {
namespace notation {
namespace {

/// The first line that begins a board language decides. If none does, the board is drawn.
BoardDraft read_draft(const SourceText& source, const Control& control) {
  for (SourceText rest = source; !rest.text.empty(); rest.take_line()) {
    const SourceText line_start = rest;
    skip_comments(rest);
    if (std::optional<BoardDraft> draft = read_board_language(rest)) {
      skip_titles({source.file, {source.text.begin(), line_start.text.begin()}, source.line},
                  control);
      return *std::move(draft);
    }
  }
  return read_drawn_board(source, control);
}

/// In any language but JSON, the rules stand on a line of their own: `rules: toroidal`,
/// `rules(toroidal).` or `letting rules = toroidal`. This sets `rest` to the text without that
/// line's words.
std::optional<RuleSet> take_rules_line(const SourceText& source, std::string& rest) {
  constexpr std::size_t kMaxLine = 80;
  static const std::regex kLine(
      R"re(\s*(?:letting\s+)?rules?\b(?:\s+be\b)?[\s:=(,;"']*([a-z][\w -]*?)[\s)"'.,;]*(?:[#%$].*)?)re",
      std::regex::icase);
  std::optional<RuleSet> rules;
  for (SourceText lines = source; !lines.text.empty();) {
    const std::uint64_t number = lines.line;
    const std::string_view line = lines.take_line();
    std::match_results<std::string_view::const_iterator> match;
    if (line.size() > kMaxLine || !has_any(line, "rR") ||
        !std::regex_match(line.begin(), line.end(), match, kLine))
      continue;
    if (rules) source.fail_at(number, "the rules are given twice");
    rules = parse_rules(fmt::format("'{}' line {}: rules", source.file, number), match.str(1));
    rest = std::string(source.text).erase(line.begin() - source.text.begin(), line.size());
  }
  return rules;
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

Board parse_board(SourceText source, const Control& control, std::optional<RuleSet> rules) {
  std::string rest;
  const std::optional<RuleSet> on_a_line = take_rules_line(source, rest);
  if (on_a_line) source.text = rest;
  BoardDraft draft = read_draft(source, control);
  const int base = draft.fixed.squares.empty() ? draft.blocked.base : draft.fixed.base;
  Board board{checked_side(draft.rows, source), checked_side(draft.columns, source)};
  board.rules = rules.value_or(draft.rules.value_or(on_a_line.value_or(RuleSet::queen)));
  board.fixed = to_zero_based(std::move(draft.fixed), board, source);
  board.blocked = to_zero_based(std::move(draft.blocked), board, source);
  try {
    board = checked(std::move(board), base);
  } catch (const InputError& error) {
    throw InputError(fmt::format("'{}': {}", source.file, error.what()));
  }
  control.note(fmt::format(
      "read '{}' as {}: {}x{}, with {} fixed and {} blocked{}", source.file, draft.language,
      board.rows, board.columns, board.fixed.size(), board.blocked.size(),
      board.rules == RuleSet::queen ? ""
                                    : fmt::format(", under {} rules", to_string(board.rules))));
  return board;
}

}  // namespace notation

Board read_board(const std::filesystem::path& path, const Control& control,
                 std::optional<RuleSet> rules) {
  const std::string name = path.string();
  const std::string text = normalise_text(read_file(path, notation::kMaxFileBytes), name);
  return notation::parse_board({name, text}, control, rules);
}

}  // namespace nqueens
