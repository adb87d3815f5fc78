// Reads CSV as spreadsheets save it: any of , ; tab and | between cells, quoted cells, titles above
// the header, blank rows, and columns in any order and letter case.
//
// Only `take_record`, in the .cpp, is general CSV parsing. libcsv 3.0 could replace it but no more:
// it does not find the delimiter or the header, or count lines, and a stray quote in a title or
// after a cell's closing quote swallows the lines below.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "host/support/stopped.hpp"

namespace nqueens {

inline constexpr std::size_t kMaxTableBytes = std::size_t{256} << 20;

class CsvTable {
 public:
  class Row {
   public:
    [[nodiscard]] bool has(std::string_view column) const { return table_->has(column); }

    /// Calls `parse(what, text)`, where `what` names the file, the line and the column.
    template <class Parse>
    [[nodiscard]] auto get(std::string_view column, Parse parse) const {
      return parse(describe(column), cell(column));
    }

    /// Reads a whole number. Also accepts the 12.0 or 12,00 that a spreadsheet may make of 12, and
    /// the thousands separators of 1 000, 1'000 and 1.000.000.
    [[nodiscard]] std::uint64_t count(std::string_view column) const;

    /// Whether the file ends in this row with no newline, as it would if a write were cut short.
    [[nodiscard]] bool may_be_torn() const { return may_be_torn_; }

   private:
    friend class CsvTable;

    [[nodiscard]] std::string describe(std::string_view column) const;
    [[nodiscard]] std::string_view cell(std::string_view column) const;

    const CsvTable* table_ = nullptr;
    std::size_t line_ = 0;
    std::vector<std::string> cells_;
    bool may_be_torn_ = false;
  };

  /// The header is the first line with a cell called `key_column`. If no line has one, the table
  /// has no columns and no rows. For a large table, this and `read_rows` may throw `Stopped`.
  CsvTable(std::string_view text, std::string name, std::string_view key_column,
           std::stop_token stop = {});
  CsvTable(const CsvTable&) = delete;
  CsvTable& operator=(const CsvTable&) = delete;

  [[nodiscard]] bool has(std::string_view column) const;
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  /// Returns `read(row)` for each row. Skips a last row that may be torn and has too few cells:
  /// it lacks more than the `optional` last ones.
  template <class Read>
  [[nodiscard]] auto read_rows(Read read, std::size_t optional = 0) const {
    std::vector<std::invoke_result_t<Read, const Row&>> values;
    StopPoll poll(stop_);
    for (const Row& row : rows_) {
      poll.tick();
      if (!row.may_be_torn() || row.cells_.size() + optional >= columns_.size())
        values.push_back(read(row));
    }
    return values;
  }

 private:
  /// If the line is the header, sets the columns and returns the delimiter.
  [[nodiscard]] std::optional<char> read_header(std::string_view text, std::string_view key_column);

  std::string name_;
  std::stop_token stop_;
  std::vector<std::string> columns_;
  std::vector<Row> rows_;
};

}  // namespace nqueens
