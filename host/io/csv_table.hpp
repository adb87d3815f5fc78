// CSV, also as spreadsheets save it: any of , ; tab and | between cells, quotes, titles above the
// header, blank rows, and columns in any order and letter case.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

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

    /// Also takes the 12.0 or 12,00 that a spreadsheet may make of 12.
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

  /// The header is the first line with a cell called `key_column`. With none, there are no columns.
  CsvTable(std::string_view text, std::string name, std::string_view key_column);
  CsvTable(const CsvTable&) = delete;
  CsvTable& operator=(const CsvTable&) = delete;

  [[nodiscard]] bool has(std::string_view column) const;
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  /// What `read` makes of each row. A last row that is torn short of its cells is left out.
  template <class Read>
  [[nodiscard]] auto read_rows(Read read) const {
    std::vector<std::invoke_result_t<Read, const Row&>> values;
    for (const Row& row : rows_) {
      if (!row.may_be_torn() || row.cells_.size() >= columns_.size()) values.push_back(read(row));
    }
    return values;
  }

 private:
  [[nodiscard]] std::optional<char> read_header(std::string_view text, std::string_view key_column);

  std::string name_;
  std::vector<std::string> columns_;
  std::vector<Row> rows_;
};

}  // namespace nqueens
