// Works out a file's base (whether its numbers count from 0 or 1) and each placement's board, and
// then judges the placements.
#include "host/io/verify_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/board/judge.hpp"
#include "host/board/rules.hpp"
#include "host/io/draw/limits.hpp"
#include "host/support/input_file.hpp"
#include "host/support/progress_reporter.hpp"
#include "host/support/text_normaliser.hpp"
#include "nqueens/draw.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

using notation::Extent;
using notation::ParsedPlacement;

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

class Verifier {
 public:
  Verifier(std::string_view file, const VerifyOptions& options)
      : source_{file, {}}, options_(&options) {
    if (options.base && options.base != 0 && options.base != 1) {
      throw InputError(fmt::format("the base must be 0 or 1, not {}", *options.base));
    }
    if (options.queens && *options.queens < 0) {
      throw InputError(fmt::format("there cannot be {} queens", *options.queens));
    }
    context_ = {{.queens = options.queens, .base = options.base},
                [this](ParsedPlacement parsed) { take(std::move(parsed)); },
                options.control};
    if (!options.board) return;
    board_ = *options.board;
    if (options.queens) board_.queens = options.queens;
    board_ = checked(std::move(board_));
    context_.declared.extent = Extent{board_.rows, board_.columns};
    context_.declared.queens = board_.queens;
  }

  VerifyResult run(const notation::TextSupplier& more) {
    read_placements(source_.file, more, context_);
    if (options_->control.stop.stop_requested()) return std::move(result_);
    flush_pending();
    if (result_.placements == 0)
      throw InputError(fmt::format("'{}' has no placement in it", source_.file));
    options_->control.note(reading_summary());
    result_.complete = true;
    return std::move(result_);
  }

 private:
  void take(ParsedPlacement parsed) {
    result_.form = parsed.form;
    if (parsed.may_be_one_based && !result_.base) result_.base = context_.declared.base;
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

  /// A 0 means base 0, and a number equal to the board's side means base 1.
  void infer_base(const ParsedPlacement& parsed) {
    const NumberRange range = range_of(parsed);
    const auto queens = static_cast<int>(parsed.list.size() + parsed.squares.size());
    const Extent extent = context_.declared.extent.value_or(Extent{queens, queens});
    if (range.min == 0) {
      result_.base = 0;
    } else if (range.max_row == extent.rows || range.max_column == extent.columns) {
      result_.base = 1;
    }
  }

  /// Judges the placements that were held back, with base 0 if the base is still unknown.
  void flush_pending() {
    if (pending_.empty()) return;
    base_is_assumed_ = !result_.base;
    result_.base = result_.base.value_or(0);
    for (ParsedPlacement& parsed : std::exchange(pending_, {})) check(std::move(parsed));
  }

  /// Sets the board's size from the placement, checks that the placement fits, and makes it
  /// 0-based.
  void fit_to_board(ParsedPlacement& parsed) {
    const int base = parsed.may_be_one_based ? result_.base.value_or(0) : 0;
    const NumberRange range = range_of(parsed);
    if (parsed.list.size() == 1 && result_.placements > 0 && board_.rows > 1)
      source_.fail_at(parsed.line, "this line has one number; was the file cut short?");
    if (!parsed.extent && !parsed.list.empty()) {
      const auto rows = static_cast<int>(parsed.list.size());
      parsed.extent = Extent{rows, context_.declared.extent.value_or(Extent{rows, rows}).columns};
    }
    const int side = std::min(std::max(range.max_row, range.max_column) + 1 - base, kMaxBoardSide);
    const Extent extent =
        context_.declared.extent.value_or(parsed.extent.value_or(Extent{side, side}));
    if (parsed.extent && parsed.extent != extent) {
      source_.fail_at(parsed.line, fmt::format("this placement is {}x{}, and the board {}x{}",
                                               parsed.extent->rows, parsed.extent->columns,
                                               extent.rows, extent.columns));
    }
    if (range.min < base || range.max_row - base >= extent.rows ||
        range.max_column - base >= extent.columns || std::min(extent.rows, extent.columns) < 1) {
      fail_out_of_range(parsed, range, extent, base);
    }
    if (base != 0) shift(parsed, -base);
    board_.rows = extent.rows;
    board_.columns = extent.columns;
    board_.queens = context_.declared.queens.value_or(std::min(extent.rows, extent.columns));
  }

  [[noreturn]] void fail_out_of_range(const ParsedPlacement& parsed, NumberRange range,
                                      Extent extent, int base) const {
    const int max = std::max(range.max_row, range.max_column);
    std::string_view advice;
    if (result_.placements > 0 && (range.min < base || max - base == extent.columns)) {
      advice = "; a file must count from one base throughout";
    } else if (!context_.declared.extent && range.min >= base) {
      advice = "; for another shape give --board, such as --board 6x10";
    }
    source_.fail_at(
        parsed.line,
        fmt::format("numbers from {} to {} do not fit a board of {}x{} that counts from {}{}",
                    std::min(range.min, max), max, extent.rows, extent.columns, base, advice));
  }

  [[nodiscard]] Verdict verdict_for(ParsedPlacement parsed) const {
    if (parsed.list.empty()) return judge(board_, parsed.squares);
    return judge(board_, Placement(std::move(parsed.list), board_.columns));
  }

  void check(ParsedPlacement parsed) {
    fit_to_board(parsed);
    const std::uint64_t line = parsed.line;
    if (options_->on_placement) report_placement(parsed);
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

  void report_placement(const ParsedPlacement& parsed) const {
    require_drawable(board_);
    options_->on_placement(
        board_, parsed.list.empty() ? parsed.squares : queens_of({parsed.list, board_.columns}));
  }

  [[nodiscard]] std::string reading_summary() const {
    std::string base;
    if (result_.base) base = fmt::format(", {}-based", *result_.base);
    if (base_is_assumed_) base += " (by default, since no number shows it)";
    return fmt::format("read '{}' as {}{}: {} placement{} on {}x{}", source_.file, result_.form,
                       base, result_.placements, result_.placements == 1 ? "" : "s, the last",
                       board_.rows, board_.columns);
  }

  notation::SourceText source_;
  const VerifyOptions* options_;
  notation::ReadContext context_;
  Board board_;
  VerifyResult result_;
  std::vector<ParsedPlacement> pending_;
  std::size_t pending_numbers_ = 0;
  bool base_is_assumed_ = false;
};

}  // namespace

VerifyResult verify_text(std::string_view file, const notation::TextSupplier& more,
                         const VerifyOptions& options) {
  return Verifier(file, options).run(more);
}

VerifyResult verify_file(const std::filesystem::path& path, const VerifyOptions& options) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  InputFile file(path, options.control.stop);
  TextNormaliser normaliser(file.name());
  std::error_code no_size;
  const std::uint64_t size = std::filesystem::file_size(path, no_size);
  ProgressReporter progress(options.control, size);
  std::uint64_t bytes_read = 0;
  std::string piece;
  const auto more = [&](std::string& text) {
    piece.clear();
    bytes_read += file.append_to(piece, kPieceBytes);
    if (!no_size) progress.tick(std::min(bytes_read, size));
    normaliser.normalise(piece, text);
    return !piece.empty();
  };
  return verify_text(file.name(), more, options);
}

}  // namespace nqueens
