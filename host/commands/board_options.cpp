#include "host/commands/board_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "host/board/rules.hpp"
#include "host/io/values.hpp"
#include "host/support/numbers.hpp"
#include "nqueens/count.hpp"

namespace nqueens::commands {
namespace {

/// The two parts of "6x10". Both are the whole of any other text.
std::pair<std::string_view, std::string_view> split_sides(std::string_view text) {
  for (const std::string_view times : {"x", "X", "\u00D7"}) {
    if (const std::size_t at = text.find(times); at != std::string_view::npos)
      return {text.substr(0, at), text.substr(at + times.size())};
  }
  return {text, text};
}

/// The rows and columns of "8" or "6x10", whatever their range. Nothing for any other text.
std::optional<std::pair<std::uint64_t, std::uint64_t>> parse_sides(std::string_view text) {
  const auto [rows, columns] = split_sides(text);
  const auto height = parse_whole_number(rows);
  const auto width = parse_whole_number(columns);
  return height && width ? std::optional(std::pair(*height, *width)) : std::nullopt;
}

bool is_range(const std::optional<std::string>& text) {
  return text && text->find("..") != std::string::npos;
}

bool names_a_file(std::string_view text) {
  std::error_code unknown;
  return std::filesystem::exists(text, unknown);
}

Board parse_board_size(std::string_view text, int max_side) {
  const auto [rows, columns] = parse_sides(text).value_or(std::pair(0, 0));
  if (std::min(rows, columns) < 1 || std::cmp_greater(std::max(rows, columns), max_side)) {
    throw InputError(fmt::format(
        "the board must be N or ROWSxCOLUMNS, with whole numbers from 1 to {}, not '{}'{}",
        max_side, text, names_a_file(text) ? "; a file goes after --board" : ""));
  }
  return {static_cast<int>(rows), static_cast<int>(columns)};
}

int parse_queens(std::string_view text) {
  return parse_in_range("--queens", text, 0, kMaxBoardSide);
}

/// A value as it was typed, and its indices in any ranges.
struct Term {
  std::string text;
  std::vector<std::uint64_t> indices{};
};

std::vector<Term> terms_of(std::string_view what, const std::string& text) {
  if (!is_range(text)) return {{text}};
  const auto [first, last] = parse_number_range(what, text, kMaxSearchSide);
  std::vector<Term> terms;
  for (std::uint64_t number = first; number <= last; ++number)
    terms.push_back({std::to_string(number), {number}});
  return terms;
}

void require_few_terms(std::size_t terms) {
  constexpr std::size_t kMaxTerms = 100'000;
  if (terms > kMaxTerms)
    throw InputError(fmt::format("a table may have up to {} terms, not {}", kMaxTerms, terms));
}

/// "1..8", "3x1..100" or "1..8x1..8".
std::vector<Term> sizes_of(const std::string& text) {
  const auto [rows, columns] = split_sides(text);
  if (rows.size() == text.size()) return terms_of("the board", text);
  const std::vector<Term> heights = terms_of("the board", std::string(rows));
  const std::vector<Term> widths = terms_of("the board", std::string(columns));
  require_few_terms(heights.size() * widths.size());
  std::vector<Term> sizes;
  for (const Term& height : heights) {
    for (const Term& width : widths) {
      sizes.push_back({height.text + 'x' + width.text, height.indices});
      std::ranges::copy(width.indices, std::back_inserter(sizes.back().indices));
    }
  }
  return sizes;
}

}  // namespace

Board read_size_or_file(const std::string& text, int max_side, Console& console,
                        const Control& control, std::optional<RuleSet> rules) {
  const Console::Unstoppable from_a_pipe(console, "reading the board");
  return is_board_size(text) && !names_a_file(text)
             ? parse_board_size(text, max_side)
             : read_board(text, {.on_note = control.on_note}, rules);
}

OptionTable rules_option(std::optional<RuleSet>& rules) {
  return option("--rules", rules, one_of(selectable_rules()),
                "How a piece attacks (default: a board file's, or queen)");
}

bool is_board_size(std::string_view text) { return parse_sides(text).has_value(); }

Json board_json(const Board& board) {
  Json json{{"rows", board.rows}, {"columns", board.columns}, {"queens", board.queens_wanted()}};
  if (board.rules != RuleSet::queen)
    json[board.rules == RuleSet::half_turn ? "symmetry" : "rules"] = to_string(board.rules);
  return json;
}

OptionTable BoardOptions::table() {
  return {option("BOARD", size_, unparsed(ValueKind::board, ""),
                 fmt::format("N or ROWSxCOLUMNS, from 1 to {} a side", max_side_)),
          option("--board", file_, unparsed(ValueKind::board, "FILE"),
                 "A board with fixed queens and blocked squares"),
          option("--queens", queens_, unparsed(ValueKind::whole, "K"),
                 "How many, the fixed ones included (default: the shorter side)"),
          rules_option(rules_)};
}

Board BoardOptions::read(Console& console, const Control& control) const {
  return adjusted(given_ ? *given_ : read_squares(console, control));
}

Board BoardOptions::adjusted(Board board) const {
  if (queens_) board.queens = parse_queens(*queens_);
  board.rules = rules_.value_or(board.rules);
  return board;
}

bool BoardOptions::has_range() const {
  return !given_ && ((is_range(size_) && !names_a_file(size_.value_or(""))) || is_range(queens_));
}

std::vector<NumberedBoard> BoardOptions::read_range(Console& console,
                                                    const Control& control) const {
  if (is_range(size_) && file_) throw InputError("a range of sizes does not go with --board");
  const std::vector<Term> sizes = sizes_of(size_.value_or(""));
  const std::vector<Term> numbers = terms_of("--queens", queens_.value_or(""));
  require_few_terms(sizes.size() * numbers.size());
  std::vector<NumberedBoard> boards;
  BoardOptions single = *this;
  for (const Term& size : sizes) {
    if (size_) single.size_ = size.text;
    // The most queens decide the limit on the size.
    if (queens_) single.queens_ = numbers.back().text;
    const bool is_zero = is_range(size_) && size.text == "0";
    const Board squares = is_zero ? Board{0, 0} : single.read_squares(console, control);
    for (const Term& queens : numbers) {
      if (queens_) single.queens_ = queens.text;
      std::vector<std::uint64_t> indices = size.indices;
      std::ranges::copy(queens.indices, std::back_inserter(indices));
      boards.push_back({fmt::to_string(fmt::join(indices, " ")), single.adjusted(squares)});
    }
  }
  return boards;
}

Board BoardOptions::read_squares(Console& console, const Control& control) const {
  if (!size_ && !file_) {
    throw InputError(fmt::format("{0} needs N, from 1 to {1}, or --board FILE: try 'nqueens {0} 8'",
                                 command_, max_side_));
  }
  Board board =
      file_ ? read_size_or_file(*file_, max_side(), console, control, rules_) : parse_size(*size_);
  if (size_ && file_) {
    const Board sized = parse_board_size(*size_, kMaxBoardSide);
    if (sized.rows != board.rows || sized.columns != board.columns) {
      throw InputError(fmt::format("'{}' is {}x{}, not '{}'; give only one of them", *file_,
                                   board.rows, board.columns, *size_));
    }
  }
  return board;
}

int BoardOptions::max_side() const {
  if (max_side_ != kMaxCountSize) return max_side_;
  return max_backtrack_side(adjusted(Board::square(kMaxCountSize)));
}

Board BoardOptions::parse_size(std::string_view text) const {
  const auto [rows, columns] = parse_sides(text).value_or(std::pair(0, 0));
  const bool may_be_long =
      allows_narrow_ && std::min(rows, columns) <= kMaxNarrowSide && rows != columns;
  if (allows_narrow_ && !may_be_long && rows != columns &&
      std::cmp_greater(std::max(rows, columns), max_side())) {
    throw InputError(fmt::format(
        "the board must have sides from 1 to {}, or up to {} if the other is at most {}, not '{}'",
        max_side(), kMaxSearchSide, kMaxNarrowSide, text));
  }
  return parse_board_size(text, may_be_long ? kMaxSearchSide : max_side());
}

}  // namespace nqueens::commands
