#include "host/io/notation/assembler.hpp"

#include <fmt/format.h>

#include <utility>

#include "host/io/notation/row_reader.hpp"
#include "host/io/notation/tidy.hpp"
#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

using Kind = Row::Kind;

constexpr std::size_t kMaxRunDigits = 10;

std::string_view form_of(const Row& row) {
  switch (row.kind) {
    case Kind::entry:
      return "list of indexed values";
    case Kind::fact:
    case Kind::atom:
      return "ASP facts";
    case Kind::algebraic:
      return "algebraic notation";
    case Kind::named:
      return "table of rows and columns";
    default:
      return row.is_lone() ? "list with one number a line" : "list of (row, column) pairs";
  }
}

int max_coordinate(const std::vector<Square>& squares) {
  int max = 0;
  for (const auto [row, column] : squares) max = std::max({max, row, column});
  return max;
}

/// Whether programs print this word on a line of its own. Any other may be a damaged number.
bool is_status(std::string_view word) {
  return is_one_of(fold_name(word), {"yes", "no", "true", "false", "ok", "done", "end", "sat",
                                     "satisfiable", "valid", "solved", "solving", "success",
                                     "finished", "solution", "solutions", "answer", "board"});
}

/// Entries whose indices count from 0 or 1 become a list, so that the values may have another base.
void sort_entries(ParsedPlacement& parsed, const DeclaredSettings& declared) {
  std::ranges::sort(parsed.squares);
  std::vector<Cell> indices(parsed.squares.size());
  std::ranges::transform(parsed.squares, indices.begin(), &Square::row);
  if (!is_counting(indices) || (declared.extent && declared.extent->rows != std::ssize(indices)))
    return;
  for (const Square square : std::exchange(parsed.squares, {}))
    parsed.list.push_back(square.column);
}

/// Turns ranks, which count up from the bottom, and files into rows and columns.
void turn_ranks_over(ParsedPlacement& parsed, const DeclaredSettings& declared,
                     const SourceText& source) {
  const int side = max_coordinate(parsed.squares);
  const Extent extent = declared.extent.value_or(Extent{side, side});
  for (Square& square : parsed.squares) {
    if (square.row > extent.rows || square.column > extent.columns) {
      source.fail_at(parsed.line,
                     fmt::format("file {} of rank {} is off the {}x{} board", square.column,
                                 square.row, extent.rows, extent.columns));
    }
    square = {extent.rows - square.row, square.column - 1};
  }
  parsed.may_be_one_based = false;
  parsed.extent = extent;
}

/// The number of permutations, one after another, that the queens' columns make. 0 if they do not.
std::size_t permutations_in(const ParsedPlacement& parsed) {
  const std::size_t size = parsed.list.size() + parsed.squares.size();
  const auto column = [&](std::size_t i) {
    return parsed.list.empty() ? parsed.squares[i].column : parsed.list[i];
  };
  int min = kMaxBoardSide;
  int max = 0;
  for (std::size_t i = 0; i < size; ++i) {
    min = std::min(min, column(i));
    max = std::max(max, column(i));
  }
  const auto side = static_cast<std::size_t>(max - min) + 1;
  if (min < 0 || side < 4 || size % side != 0 || size == side) return 0;
  std::vector<std::size_t> uses(side);
  for (std::size_t i = 0; i < size; ++i) {
    if (uses[column(i) - min]++ != i / side) return 0;
  }
  return size / side;
}

std::string why_no_column(Cell cell) {
  if (cell == kTooLarge) {
    return fmt::format("a number is over the limit of {}; digits run together only up to N=9",
                       kMaxBoardSide);
  }
  if (cell == kBlank) return "an entry is left out; write - for a row with no queen";
  if (is_mark(cell)) return fmt::format("{} is not a number", describe_cell(cell));
  return fmt::format("a column cannot be {}", cell);
}

}  // namespace

void Assembler::take(Row& row) {
  // Past the start of a large file, only squares are given the benefit of the doubt.
  if (row.is_doubtful && (row.cells.size() != 2 || open_.line == 0)) demote(row);
  row.before = std::max(row.before, before_);
  before_ = row.is_data() ? Break::none : row.before;
  if (row.kind == Kind::text) {
    take_text(row);
    return;
  }
  if (row.kind == Kind::size_fact) {
    verifier_->state_size(row.cells[0], Verifier::Scope::file);
  } else if (row.kind == Kind::size) {
    end_placement();
    verifier_->state_size(row.cells[0], Verifier::Scope::from_here);
  } else if (row.kind == Kind::placement) {
    end_placement();
    emit(row.placement.use_count() == 1 ? std::move(*row.placement) : *row.placement);
  } else if (row.has_cells()) {
    take_numbers(row);
  } else {
    take_queen(row);
  }
  last_text_.reset();
}

void Assembler::finish() {
  end_placement();
  for (const LoneNumber& number : lone_numbers_) {
    // Contests end their files with 0, and programs with the number of solutions. After a list,
    // either may be the start of one more.
    if (has_had_list_ || (number.value != 0 && std::cmp_not_equal(number.value, placements_)))
      fail(number.line, "this line has one number; was the file cut short?");
  }
  if (total_ && std::cmp_not_equal(total_->value, placements_)) {
    fail(
        total_->line,
        fmt::format("{} is neither the size of the next placement nor the number of placements, {}",
                    total_->value, placements_));
  }
}

void Assembler::take_text(const Row& row) {
  const bool is_after_numbers = has_had_list_ || (open_.line != 0 && first_queen_.has_cells());
  const bool is_one_word = !row.text.empty() && row.text.find_first_of(" \t:=[") == kNotFound;
  if (is_after_numbers && is_one_word && !is_status(row.text))
    fail(row.line, fmt::format("{} is not a number", in_quotes(row.text)));
  verifier_->note_text(row.line, placements_ == 0 && open_.line == 0);
  last_text_ = row;
}

void Assembler::take_numbers(Row& row) {
  // A spreadsheet pads short lines with blank cells.
  while (row.cells.size() > 1 && row.cells.back() == kBlank) row.cells.pop_back();
  const bool is_lone = row.is_lone();
  if (is_lone && (layout_.shape != Shape::digits || row.cells.size() > kMaxRunDigits)) {
    row.cells[0] = row.number();
    row.cells.resize(1);
  }
  if (row.cells[0] == kBlank && row.is_uniform()) return;
  require_columns(row);

  const std::size_t expected = layout_.shape == Shape::pairs ? 2 : 1;
  const bool is_whole_board = layout_.shape == Shape::lists && layout_.has_one_row;
  if (is_lone && !is_whole_board &&
      (layout_.shape == Shape::lists || layout_.shape == Shape::pairs)) {
    end_placement();
    lone_numbers_.push_back({row.cells[0], row.line});
  } else if (layout_.shape != Shape::lists && (is_lone ? 1 : row.cells.size()) != expected) {
    fail(row.line,
         fmt::format("this line has {} numbers, and the first has {}", row.cells.size(), expected));
  } else if (layout_.shape == Shape::lists || layout_.shape == Shape::digits) {
    end_placement();
    has_had_list_ = true;
    emit({.form = layout_.shape == Shape::lists ? "list" : "run of digits",
          .line = row.line,
          .list = std::move(row.cells)});
  } else {
    take_queen(row);
  }
}

/// A dash becomes a row with no queen. Any other mark is an error.
void Assembler::require_columns(Row& row) const {
  for (Cell& cell : row.cells) {
    if (cell == kDash) cell = kNoQueen;
    if (cell < kNoQueen || cell == kTooLarge) fail(row.line, why_no_column(cell));
  }
}

void Assembler::take_queen(const Row& row) {
  const bool starts_again = row.kind == Kind::entry && open_.line != 0 &&
                            row.cells[0] == first_queen_.cells[0] && row.text == first_queen_.text;
  if (row.before >= layout_.separator || row.kind != first_queen_.kind || starts_again)
    end_placement();
  if (open_.line == 0) {
    open_ = {.form = form_of(row), .line = row.line};
    first_queen_ = row;
    // In `x: 4` above a column of numbers, the 4 may be the first of them.
    if (row.is_lone()) first_queen_.cells = last_text_ ? last_text_->cells : std::vector<Cell>{};
  } else if (row.text != first_queen_.text) {
    fail(row.line, fmt::format("{} and {} cannot both be the queens", in_quotes(first_queen_.text),
                               in_quotes(row.text)));
  } else if (last_text_ && row.has_cells()) {
    fail(last_text_->line,
         "this line is amid the queens of a placement. If it is a comment, put # before it");
  }
  if (row.is_lone()) {
    grow_list(open_.list, 1, verifier_->source());
    open_.list.push_back(row.cells[0]);
    return;
  }
  if (std::ranges::min(row.cells) < 0) fail(row.line, "a number is missing or negative");
  open_.squares.push_back({row.cells[0], row.cells[1]});
}

void Assembler::end_placement() {
  if (open_.line == 0) return;
  ParsedPlacement parsed = std::exchange(open_, {});
  if (!parsed.list.empty() && !first_queen_.cells.empty() && first_queen_.cells[0] == 0 &&
      std::ranges::min(parsed.list) == 1)
    fail(parsed.line,
         "the 0 in the line above may be the first of these numbers; give it a line of its own, or "
         "remove it");
  if (const std::size_t count = permutations_in(parsed);
      count > 1 && !verifier_->declared().queens) {
    fail(parsed.line, fmt::format("this is one placement with too many queens, or else {} "
                                  "placements; put a blank line between them",
                                  count));
  }
  if (first_queen_.kind == Kind::entry) sort_entries(parsed, verifier_->declared());
  if (first_queen_.kind == Kind::algebraic)
    turn_ranks_over(parsed, verifier_->declared(), verifier_->source());
  if (first_queen_.kind == Kind::fact) parsed.base = 1;
  emit(std::move(parsed));
}

void Assembler::emit(ParsedPlacement parsed) {
  ++placements_;
  const auto queens = static_cast<int>(parsed.list.size() + parsed.squares.size());
  const Extent extent =
      parsed.extent.value_or(verifier_->declared().extent.value_or(Extent{queens, queens}));
  parsed.extent_is_stated =
      lone_numbers_.size() == 2 && extent == Extent{lone_numbers_[0].value, lone_numbers_[1].value};
  for (const LoneNumber& number : std::exchange(lone_numbers_, {})) {
    const int max = max_coordinate(parsed.squares);
    const bool is_size =
        number.value == extent.rows || number.value == extent.columns ||
        (!parsed.extent && max > 0 && (number.value == max || number.value == max + 1));
    const bool is_ordinal =
        std::cmp_equal(number.value, placements_) || std::cmp_equal(number.value + 1, placements_);
    if (is_size || is_ordinal) continue;
    if (total_ || placements_ > 1)
      fail(number.line, "this line has one number; was the file cut short?");
    total_ = number;
  }
  verifier_->take(std::move(parsed));
}

void Assembler::fail(std::uint64_t line, std::string_view cause) const {
  verifier_->source().fail_at(line, cause);
}

}  // namespace nqueens::notation
