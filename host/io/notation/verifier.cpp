#include "host/io/notation/verifier.hpp"

#include <algorithm>
#include <utility>

#include "host/board/judge.hpp"
#include "host/board/rules.hpp"
#include "nqueens/draw.hpp"

namespace nqueens::notation {
namespace {

/// Placements are held back until one of them reveals the base, or until they total this many
/// numbers.
constexpr std::size_t kMaxPendingNumbers = 1 << 20;

/// The range of the numbers in a placement's text. A list has columns only.
struct NumberRange {
  int min = kMaxBoardSide;
  int max_row = 0;
  int max_column = 0;
};

NumberRange range_of(const ParsedPlacement& parsed) {
  NumberRange range;
  for (const int column : parsed.list) {
    if (column != kNoQueen) range.min = std::min(range.min, column);
    range.max_column = std::max(range.max_column, column);
  }
  for (const auto [row, column] : parsed.squares) {
    range = {std::min({range.min, row, column}), std::max(range.max_row, row),
             std::max(range.max_column, column)};
  }
  return range;
}

void shift(ParsedPlacement& parsed, int by) {
  for (int& column : parsed.list) column += column == kNoQueen ? 0 : by;
  for (Square& square : parsed.squares) square = {square.row + by, square.column + by};
}

}  // namespace

Verifier::Verifier(std::string_view file, const VerifyOptions& options)
    : source_{file, {}},
      control_(options.control),
      on_placement_(options.on_placement),
      has_board_(options.board.has_value()),
      declared_{.queens = options.queens, .base = options.base, .rules = options.rules} {
  if (options.base && options.base != 0 && options.base != 1) {
    throw InputError(fmt::format("the base must be 0 or 1, not {}", *options.base));
  }
  if (options.queens && *options.queens < 0) {
    throw InputError(fmt::format("there cannot be {} queens", *options.queens));
  }
  if (!options.board) return;
  board_ = *options.board;
  if (options.queens) board_.queens = options.queens;
  board_.rules = options.rules.value_or(board_.rules);
  board_ = checked(std::move(board_));
  if (board_.rules != RuleSet::queen) declared_.rules = board_.rules;
  declared_.extent = Extent{board_.rows, board_.columns};
  declared_.queens = board_.queens;
}

Verifier Verifier::silent_copy() const {
  Verifier copy = *this;
  copy.control_ = {};
  copy.on_placement_ = {};
  return copy;
}

void Verifier::declare(const DeclaredSettings& in_file) {
  if (!declared_.extent) declared_.extent = in_file.extent;
  if (!declared_.queens) declared_.queens = in_file.queens;
  if (!declared_.base) declared_.base = in_file.base;
  if (!declared_.rules) declared_.rules = in_file.rules;
}

void Verifier::state_size(int side, Scope scope) {
  if (has_board_ || side < 1) return;
  if (scope == Scope::from_here) flush_pending();
  if (scope == Scope::file && declared_.extent) side = std::max(side, declared_.extent->rows);
  declared_.extent = Extent{std::min(side, kMaxBoardSide), std::min(side, kMaxBoardSide)};
}

void Verifier::note_text(std::uint64_t line, bool is_title) {
  if (std::exchange(last_noted_line_, line) == line || notes_ > kMaxNotes) return;
  control_.note(++notes_ > kMaxNotes ? fmt::format("'{}' has more lines of text", source_.file)
                                     : fmt::format("'{}' line {} is taken as {}", source_.file,
                                                   line, is_title ? "a title" : "text"));
}

void Verifier::take(ParsedPlacement parsed) {
  result_.form = parsed.form;
  if (declared_.base) parsed.base.reset();
  if (parsed.may_be_one_based && !result_.base)
    result_.base = declared_.base ? declared_.base : parsed.base;
  if (parsed.may_be_one_based && !result_.base) infer_base(parsed);
  if (parsed.may_be_one_based && !result_.base) {
    pending_numbers_ += parsed.list.size() + parsed.squares.size();
    pending_.push_back(std::move(parsed));
    if (pending_numbers_ >= kMaxPendingNumbers) flush_pending();
    return;
  }
  flush_pending();
  check(std::move(parsed));
}

VerifyResult Verifier::finish() {
  flush_pending();
  if (result_.placements == 0)
    throw InputError(fmt::format("'{}' has no placement in it", source_.file));
  if (const std::optional<Rectangle> rectangle =
          unconfirmed_rectangle_ ? unconfirmed_rectangle_ : latest_rectangle_;
      rectangle && result_.invalid == 0) {
    const auto [rows, columns] = rectangle->extent;
    source_.fail_at(rectangle->line,
                    fmt::format("this is valid on {0}x{1}, but that board is not square and a {2} "
                                "may be missing; if it is meant, give --board {0}x{1}",
                                rows, columns, rows < columns ? "row" : "column"));
  }
  control_.note(reading_summary());
  result_.complete = true;
  return std::move(result_);
}

/// A 0 means base 0, and a number equal to the board's side means base 1.
void Verifier::infer_base(const ParsedPlacement& parsed) {
  const NumberRange range = range_of(parsed);
  const auto queens = static_cast<int>(parsed.list.size() + parsed.squares.size());
  const Extent extent = declared_.extent.value_or(Extent{queens, queens});
  if (range.min == 0) {
    result_.base = 0;
  } else if (range.max_row == extent.rows || range.max_column == extent.columns) {
    result_.base = 1;
  }
}

/// Judges the placements that were held back, with base 0 if the base is still unknown.
void Verifier::flush_pending() {
  if (pending_.empty()) return;
  base_is_assumed_ = !result_.base;
  result_.base = result_.base.value_or(0);
  for (ParsedPlacement& parsed : std::exchange(pending_, {})) check(std::move(parsed));
}

/// Sets the board's size from the placement, checks that the placement fits, and makes it
/// 0-based.
void Verifier::fit_to_board(ParsedPlacement& parsed) {
  const int base = parsed.base.value_or(parsed.may_be_one_based ? result_.base.value_or(0) : 0);
  const NumberRange range = range_of(parsed);
  if (parsed.list.size() == 1 && result_.placements > 0 && board_.rows > 1)
    source_.fail_at(parsed.line, "this line has one number; was the file cut short?");
  if (!parsed.list.empty()) {
    const auto rows = static_cast<int>(parsed.list.size());
    parsed.extent = declared_.extent.value_or(Extent{rows, rows});
    if (parsed.extent->rows != rows) {
      source_.fail_at(parsed.line, fmt::format("this list has {} rows, and the board {}x{} has {}",
                                               rows, parsed.extent->rows, parsed.extent->columns,
                                               parsed.extent->rows));
    }
  }
  const int side = std::min(std::max(range.max_row, range.max_column) + 1 - base, kMaxBoardSide);
  const Extent extent = declared_.extent.value_or(parsed.extent.value_or(Extent{side, side}));
  if (parsed.extent && parsed.extent != extent) {
    source_.fail_at(parsed.line,
                    fmt::format("this placement is {}x{}, and the board {}x{}", parsed.extent->rows,
                                parsed.extent->columns, extent.rows, extent.columns));
  }
  if (range.min < base || range.max_row - base >= extent.rows ||
      range.max_column - base >= extent.columns || std::min(extent.rows, extent.columns) < 1) {
    const int max = std::max(range.max_row, range.max_column);
    std::string_view advice;
    if (result_.placements > 0 && (range.min < base || max - base == extent.columns)) {
      advice = "; a file must count from one base throughout";
    } else if (!declared_.extent && range.min >= base) {
      advice = "; for another shape give --board, such as --board 6x10";
    }
    source_.fail_at(
        parsed.line,
        fmt::format("numbers from {} to {} do not fit a board of {}x{} that counts from {}{}",
                    std::min(range.min, max), max, extent.rows, extent.columns, base, advice));
  }
  if (base != 0) shift(parsed, -base);
  board_.rows = extent.rows;
  board_.columns = extent.columns;
  board_.queens = declared_.queens.value_or(std::min(extent.rows, extent.columns));
  board_.rules = declared_.rules.value_or(RuleSet::queen);
  if (board_.rules != RuleSet::queen && is_empty(board_)) board_ = checked(std::move(board_));
}

Verdict Verifier::verdict_for(ParsedPlacement parsed) const {
  if (parsed.list.empty()) return judge(board_, parsed.squares);
  return judge(board_, Placement(std::move(parsed.list), board_.columns));
}

void Verifier::check(ParsedPlacement parsed) {
  const Extent previous = extent();
  fit_to_board(parsed);
  const std::uint64_t line = parsed.line;
  if (on_placement_) {
    on_placement_(board_,
                  parsed.list.empty() ? parsed.squares : queens_of({parsed.list, board_.columns}));
  }
  track_rectangles(parsed.extent_is_stated || declared_.extent, line, previous);
  // If the base is a guess, also judge the placement as 1-based. The two verdicts can differ only
  // on a board with fixed queens or blocked squares.
  std::optional<ParsedPlacement> from_one;
  if (base_is_assumed_ && !is_empty(board_) && range_of(parsed).min > 0)
    shift(from_one.emplace(parsed), -1);

  Verdict verdict = verdict_for(std::move(parsed));
  ++result_.placements;
  if (verdict.valid()) return;
  if (from_one && verdict_for(std::move(*from_one)).valid()) {
    source_.fail_at(
        line,
        "this is valid if it counts from 1, and not if from 0; give --one-based or --zero-based");
  }
  if (++result_.invalid <= kMaxFaults) {
    result_.first_invalid.push_back({result_.placements, line, std::move(verdict)});
  }
}

/// A board that is not square may be a square one that lost a row. It is accepted only if its size
/// is stated, or a neighbouring placement has the same size.
void Verifier::track_rectangles(bool is_stated, std::uint64_t line, Extent previous) {
  const Extent extent{board_.rows, board_.columns};
  if (extent != previous && !unconfirmed_rectangle_) unconfirmed_rectangle_ = latest_rectangle_;
  latest_rectangle_.reset();
  if (extent != previous && extent.rows != extent.columns && !is_stated)
    latest_rectangle_ = {extent, line};
}

std::string Verifier::reading_summary() const {
  std::string base;
  if (result_.base) base = fmt::format(", {}-based", *result_.base);
  if (base_is_assumed_) base += " (by default, since no number shows it)";
  return fmt::format("read '{}' as {}{}: {} placement{} on {}x{}", source_.file, result_.form, base,
                     result_.placements, result_.placements == 1 ? "" : "s, the last", board_.rows,
                     board_.columns);
}

}  // namespace nqueens::notation
