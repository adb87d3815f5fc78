#include "host/io/csv_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <regex>
#include <utility>

#include "host/io/values.hpp"
#include "host/support/strings.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {
namespace {

/// Removes one record from the front of `text`, and returns its trimmed cells without any empty
/// ones at the end. A quoted cell may hold delimiters and newlines.
std::vector<std::string> take_record(std::string_view& text, char delimiter) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  while (!text.empty()) {
    const char character = text.front();
    text.remove_prefix(1);
    if (character == '"' && quoted && text.starts_with('"')) {
      cells.back() += '"';
      text.remove_prefix(1);
    } else if (character == '"' && (quoted || trim(cells.back()).empty())) {
      quoted = !quoted;
    } else if (character == '\n' && !quoted) {
      break;
    } else if (character == delimiter && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += character;
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

/// A spreadsheet's #DIV/0! in the first cell is not a comment: it must be reported.
bool is_comment(const std::vector<std::string>& cells) {
  return cells[0].starts_with("# ") || (cells.size() == 1 && cells[0].starts_with('#'));
}

std::vector<std::string> as_column_names(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = fold_name(cell);
  return cells;
}

}  // namespace

CsvTable::CsvTable(std::string_view text, std::string name, std::string_view key_column,
                   std::stop_token stop)
    : name_(std::move(name)), stop_(std::move(stop)) {
  StopPoll poll(stop_);
  std::size_t line = 0;
  std::optional<char> delimiter;
  for (; !delimiter && !text.empty(); ++line) {
    poll.tick();
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    delimiter = read_header(text.substr(0, length), key_column);
    text.remove_prefix(length);
  }
  while (delimiter && !text.empty()) {
    poll.tick();
    Row row;
    row.table_ = this;
    row.line_ = line + 1;
    const std::string_view before = text;
    row.cells_ = take_record(text, *delimiter);
    line += static_cast<std::size_t>(
        std::ranges::count(before.substr(0, before.size() - text.size()), '\n'));
    row.may_be_torn_ = text.empty() && !before.ends_with('\n');
    // Joining two files leaves a second header.
    const bool is_data =
        !row.cells_.empty() && !is_comment(row.cells_) && as_column_names(row.cells_) != columns_;
    if (is_data) rows_.push_back(std::move(row));
  }
}

std::optional<char> CsvTable::read_header(std::string_view text, std::string_view key_column) {
  for (const char delimiter : {',', ';', '\t', '|'}) {
    std::string_view copy = text;
    std::vector<std::string> names = as_column_names(take_record(copy, delimiter));
    if (names.size() > 1 && std::ranges::count(names, fold_name(key_column)) > 0) {
      columns_ = std::move(names);
      return delimiter;
    }
  }
  return std::nullopt;
}

bool CsvTable::has(std::string_view column) const {
  return std::ranges::count(columns_, fold_name(column)) > 0;
}

std::string CsvTable::Row::describe(std::string_view column) const {
  return fmt::format("'{}' line {}: {}", table_->name_, line_, column);
}

std::string_view CsvTable::Row::cell(std::string_view column) const {
  const std::vector<std::string>& columns = table_->columns_;
  const std::string name = fold_name(column);
  if (const auto copies = std::ranges::count(columns, name); copies != 1) {
    throw InputError(
        fmt::format("'{}' must have one column '{}', and has {}", table_->name_, column, copies));
  }
  if (cells_.size() > columns.size()) {
    throw InputError(
        fmt::format("'{}' line {} has {} cells and the header {}; a decimal comma needs quotes, or "
                    "; between cells",
                    table_->name_, line_, cells_.size(), columns.size()));
  }
  const auto index = static_cast<std::size_t>(std::ranges::find(columns, name) - columns.begin());
  return index < cells_.size() ? std::string_view(cells_[index]) : "";
}

std::uint64_t CsvTable::Row::count(std::string_view column) const {
  std::string_view text = cell(column);
  // ".000" is not removed, because it could be a group of thousands.
  for (const std::string_view decimals : {".0", ",0", ".00", ",00"}) {
    if (text.ends_with(decimals)) text.remove_suffix(decimals.size());
  }
  // 1.000.000, 1 000 or 1'000. A single dot, as in 1.000, is ambiguous and is refused.
  static const std::regex kOtherThousands(R"(\d{1,3}((\.\d{3}){2,6}|([ ']\d{3}){1,6}))");
  std::string digits(text);
  if (std::regex_match(digits, kOtherThousands)) digits = fold_name(digits);
  return parse_count(describe(column), digits);
}

}  // namespace nqueens
