// Settles a file's base and each placement's board, and has the placements judged.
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
using notation::Written;

/// Placements wait for one that shows the base, up to so many numbers in all.
constexpr std::size_t kMaxNumbersWaiting = 1 << 20;

/// Of the numbers written. The rows of a list are not.
struct Range {
  int least = kMaxBoardSide;
  int last_row = 0;
  int last_column = 0;
};

Range range_of(const Written& written) {
  Range range;
  for (const int column : written.list) {
    if (column != kNoQueen) range.least = std::min(range.least, column);
    range.last_column = std::max(range.last_column, column);
  }
  for (const auto [row, column] : written.squares) {
    range = {std::min({range.least, row, column}), std::max(range.last_row, row),
             std::max(range.last_column, column)};
  }
  return range;
}

void shift(Written& written, int by) {
  for (int& column : written.list) column += column == kNoQueen ? 0 : by;
  for (Square& square : written.squares) square = {square.row + by, square.column + by};
}

class Verifier {
 public:
  Verifier(std::string_view file, const VerifyOptions& options)
      : at_{file, {}}, options_(&options) {
    if (options.base && options.base != 0 && options.base != 1) {
      throw InputError(fmt::format("the base must be 0 or 1, not {}", *options.base));
    }
    if (options.queens && *options.queens < 0) {
      throw InputError(fmt::format("there cannot be {} queens", *options.queens));
    }
    reader_ = {{.queens = options.queens, .base = options.base},
               [this](Written written) { take(std::move(written)); },
               options.control};
    if (!options.board) return;
    board_ = *options.board;
    if (options.queens) board_.queens = options.queens;
    board_ = checked(std::move(board_));
    reader_.declared.extent = Extent{board_.rows, board_.columns};
    reader_.declared.queens = board_.queens;
  }

  VerifyResult run(const notation::MoreText& more) {
    read_placements(at_.file, more, reader_);
    if (options_->control.stop.stop_requested()) return std::move(result_);
    stop_waiting();
    if (result_.placements == 0)
      throw InputError(fmt::format("'{}' has no placement in it", at_.file));
    options_->control.note(how_it_was_read());
    result_.complete = true;
    return std::move(result_);
  }

 private:
  void take(Written written) {
    result_.form = written.form;
    if (written.is_numbered && !result_.base) result_.base = reader_.declared.base;
    if (written.is_numbered && !result_.base) find_base(written);
    if (written.is_numbered && !result_.base) {
      numbers_waiting_ += written.list.size() + written.squares.size();
      waiting_.push_back(std::move(written));
      if (numbers_waiting_ >= kMaxNumbersWaiting) stop_waiting();
      return;
    }
    stop_waiting();
    check(std::move(written));
  }

  void find_base(const Written& written) {
    const Range range = range_of(written);
    const auto queens = static_cast<int>(written.list.size() + written.squares.size());
    const Extent extent = reader_.declared.extent.value_or(Extent{queens, queens});
    if (range.least == 0) {
      result_.base = 0;
    } else if (range.last_row == extent.rows || range.last_column == extent.columns) {
      result_.base = 1;
    }
  }

  void stop_waiting() {
    if (waiting_.empty()) return;
    base_is_assumed_ = !result_.base;
    result_.base = result_.base.value_or(0);
    for (Written& written : std::exchange(waiting_, {})) check(std::move(written));
  }

  /// Takes the placement's numbers down to count from 0.
  void fit_to_board(Written& written) {
    const int base = written.is_numbered ? result_.base.value_or(0) : 0;
    const Range range = range_of(written);
    if (written.list.size() == 1 && result_.placements > 0 && board_.rows > 1)
      at_.fail_at(written.line, "this line has one number; was the file cut short?");
    if (!written.extent && !written.list.empty()) {
      const auto rows = static_cast<int>(written.list.size());
      written.extent = Extent{rows, reader_.declared.extent.value_or(Extent{rows, rows}).columns};
    }
    const int side =
        std::min(std::max(range.last_row, range.last_column) + 1 - base, kMaxBoardSide);
    const Extent extent =
        reader_.declared.extent.value_or(written.extent.value_or(Extent{side, side}));
    if (written.extent && written.extent != extent) {
      at_.fail_at(written.line,
                  fmt::format("this placement is {}x{}, and the board {}x{}", written.extent->rows,
                              written.extent->columns, extent.rows, extent.columns));
    }
    if (range.least < base || range.last_row - base >= extent.rows ||
        range.last_column - base >= extent.columns || std::min(extent.rows, extent.columns) < 1) {
      refuse_numbers(written, range, extent, base);
    }
    if (base != 0) shift(written, -base);
    board_.rows = extent.rows;
    board_.columns = extent.columns;
    board_.queens = reader_.declared.queens.value_or(std::min(extent.rows, extent.columns));
  }

  [[noreturn]] void refuse_numbers(const Written& written, Range range, Extent extent,
                                   int base) const {
    const int last = std::max(range.last_row, range.last_column);
    std::string_view advice;
    if (result_.placements > 0 && (range.least < base || last - base == extent.columns)) {
      advice = "; a file must count from one base throughout";
    } else if (!reader_.declared.extent && range.least >= base) {
      advice = "; for another shape give --board, such as --board 6x10";
    }
    at_.fail_at(
        written.line,
        fmt::format("numbers from {} to {} do not fit a board of {}x{} that counts from {}{}",
                    std::min(range.least, last), last, extent.rows, extent.columns, base, advice));
  }

  [[nodiscard]] Verdict verdict_on(Written written) const {
    if (written.list.empty()) return judge(board_, written.squares);
    return judge(board_, Placement(std::move(written.list), board_.columns));
  }

  void check(Written written) {
    fit_to_board(written);
    const std::uint64_t line = written.line;
    if (options_->on_placement) show(written);
    // Only fixed queens and blocked squares can make the base matter.
    std::optional<Written> from_one;
    if (base_is_assumed_ && !is_empty(board_) && range_of(written).least > 0)
      shift(from_one.emplace(written), -1);

    Verdict verdict = verdict_on(std::move(written));
    ++result_.placements;
    if (verdict.valid()) return;
    if (from_one && verdict_on(std::move(*from_one)).valid()) {
      at_.fail_at(
          line,
          "this is valid if it counts from 1, and not if from 0; give --one-based or --zero-based");
    }
    if (++result_.invalid <= kMaxFaults) {
      result_.first_invalid.push_back({result_.placements, line, std::move(verdict)});
    }
  }

  void show(const Written& written) const {
    require_drawable(board_);
    options_->on_placement(
        board_, written.list.empty() ? written.squares : queens_of({written.list, board_.columns}));
  }

  [[nodiscard]] std::string how_it_was_read() const {
    std::string base;
    if (result_.base) base = fmt::format(", {}-based", *result_.base);
    if (base_is_assumed_) base += " (by default, since no number shows it)";
    return fmt::format("read '{}' as {}{}: {} placement{} on {}x{}", at_.file, result_.form, base,
                       result_.placements, result_.placements == 1 ? "" : "s, the last",
                       board_.rows, board_.columns);
  }

  notation::Source at_;
  const VerifyOptions* options_;
  notation::Reader reader_;
  Board board_;
  VerifyResult result_;
  std::vector<Written> waiting_;
  std::size_t numbers_waiting_ = 0;
  bool base_is_assumed_ = false;
};

}  // namespace

VerifyResult verify_text(std::string_view file, const notation::MoreText& more,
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
