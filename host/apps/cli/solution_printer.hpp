// Prints many solutions, for list and sample.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "host/apps/cli/placement_output.hpp"
#include "host/io/draw/limits.hpp"

namespace nqueens::cli {

/// Streams the solutions to stdout. SVG is the exception: `finish` draws them all on one sheet.
class SolutionPrinter {
 public:
  SolutionPrinter(const Board& board, PlacementFormat format, int base, commands::Console& console)
      : board_(&board),
        format_(format),
        base_(base),
        stream_(console),
        writer_(stream_, format, base) {
    if (format == PlacementFormat::json)
      stream_.write('{' + board_json_members(board, base) + R"(,"solutions":[)");
  }

  void print(std::span<const int> solution) {
    if (printed_++ > 0 && format_ != PlacementFormat::list && format_ != PlacementFormat::svg) {
      stream_.write(format_ == PlacementFormat::json ? "," : "\n");
    }
    if (format_ == PlacementFormat::list || format_ == PlacementFormat::json) {
      writer_.write(solution);
      return;
    }
    Picture picture{*board_, queens_of({{solution.begin(), solution.end()}, board_->columns})};
    if (format_ == PlacementFormat::grid) {
      stream_.write(to_grid(picture));
    } else {
      budget_.add(*board_, picture.queens.size());
      sheet_.push_back(std::move(picture));
    }
  }

  void flush() { stream_.flush(); }

  /// `more` has the keys that follow `count` in the JSON.
  void finish(const Json& more) {
    if (format_ == PlacementFormat::svg && !sheet_.empty()) stream_.write(to_svg(sheet_, base_));
    if (format_ == PlacementFormat::json) {
      stream_.write(fmt::format("],\"count\":\"{}\",{}}}\n", printed_, json_members(more)));
    }
    flush();
  }

 private:
  const Board* board_;
  PlacementFormat format_;
  int base_;
  ResultStream stream_;
  ColumnWriter writer_;
  std::uint64_t printed_ = 0;
  PictureBudget budget_;
  std::vector<Picture> sheet_;
};

}  // namespace nqueens::cli
