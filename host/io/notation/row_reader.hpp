// Cuts text into rows, and takes off the labels, scores and comments round them. It looks at one
// line at a time, and marks as doubtful what only the whole file can settle.
//
//   Best 3: [1, 3, 0, 2] fitness=6      one row:  1 3 0 2
//   board = [".Q", "Q."]                two rows: . Q  and  Q .
//   Found after 21 steps                text
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/notation/segments.hpp"
#include "host/io/notation/source.hpp"
#include "host/io/notation/table.hpp"
#include "host/io/notation/tokens.hpp"

namespace nqueens::notation {

/// Throws `InputError`.
class RowReader {
 public:
  /// Appends to `rows`. `start` gives only the file name and the first line number.
  RowReader(const SourceText& start, std::vector<Row>& rows)
      : source_(start), on_row_([&rows](Row& row) { rows.push_back(std::move(row)); }) {}

  /// Passes later rows to `on_row` instead. Cells that it does not move out are reused, so that a
  /// line costs no allocation.
  void stream_to(std::function<void(Row&)> on_row) { on_row_ = std::move(on_row); }

  /// Reads as much as it can, and returns the number of bytes used. The rest must come again, with
  /// more text after it. A long line is read in parts, so that it is never held whole.
  std::size_t read(std::string_view text);
  /// Reads the last text of the file.
  void finish(std::string_view text);

 private:
  bool take_plain_numbers(std::string_view line);
  void take_line(std::string_view line, bool is_complete);
  void keep_header_as_squares();
  bool take_header(std::string_view line);
  bool take_table_line(std::string_view line);
  bool take_named_squares();
  void take_segments(bool is_commented);
  void take_cells(const Segment& segment);
  void start_row();
  Tokens start_row(const Segment& segment, Tokens tokens);
  void take_bracket(const LineToken& token, bool closes_cells);
  void take_text();
  void end_row();
  void add(Row row);

  SourceText source_;  ///< Its text is the current line.
  std::function<void(Row&)> on_row_;
  std::string cleaned_;
  PlainNumbers plain_;
  std::vector<LineToken> tokens_;
  std::vector<Segment> segments_;
  bool is_mid_line_ = false;
  bool is_in_comment_ = false;

  Row row_;  ///< Still open.
  std::string first_number_;
  std::size_t cell_tokens_ = 0;
  std::size_t cells_on_first_line_ = 0;
  int commas_ = 0;  ///< Since the last cell.
  Break before_ = Break::gap;
  std::uint64_t depth_ = 0;
  std::uint64_t bracket_line_ = 0;
  std::optional<TableHeader> header_;
  std::vector<Row> header_squares_;  ///< What a header such as `c1 c2 c3` is if no table follows.
};

/// Makes room for `more` numbers. Throws if the placement is too long or memory is short.
void grow_list(std::vector<int>& list, std::size_t more, const SourceText& at);

}  // namespace nqueens::notation
