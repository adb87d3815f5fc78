// A placement as two columns under a header.
#include <fmt/format.h>

#include <utility>

#include "host/io/csv_table.hpp"
#include "host/io/notation/forms.hpp"
#include "host/support/strings.hpp"

namespace nqueens::notation {

bool is_table_header(std::string_view line) {
  int rows = 0;
  int columns = 0;
  const std::vector<std::string_view> words = words_of(line.substr(0, kMaxHeaderBytes));
  for (const std::string_view word : words) {
    rows += fold_name(word) == "row" ? 1 : 0;
    columns += fold_name(word) == "column" || fold_name(word) == "col" ? 1 : 0;
  }
  // "The column of each row" is a title.
  return rows == 1 && columns == 1 &&
         (words.size() == 2 || line.find_first_of(",;\t|") != std::string_view::npos);
}

void read_table(SourceText source, ReadContext& context) {
  // Pad with newlines so that `CsvTable` reports the right line numbers. It does not split cells at
  // spaces, so those become commas.
  std::string text(source.line - 1, '\n');
  const bool has_only_spaces =
      SourceText(source).take_line().text.find_first_of(",;\t|") == std::string_view::npos;
  for (SourceText rest = source; !rest.text.empty(); text += '\n') {
    const std::string_view line = rest.take_line().text;
    if (has_only_spaces) {
      for (const std::string_view word : words_of(without_comment(line))) (text += word) += ',';
    } else if (!without_comment(line).empty()) {
      text += line;
    }
  }
  const CsvTable table(text, std::string(source.file), "row");
  if (!table.has("row")) source.fail("the header must name two columns, Row and Column");
  ParsedPlacement parsed{.form = "table of rows and columns", .line = source.line};
  for (const CsvTable::Row& row : table.rows()) {
    const auto number = [&](std::string_view column) {
      return static_cast<int>(std::min<std::uint64_t>(row.count(column), kMaxBoardSide + 1));
    };
    parsed.squares.push_back({number("row"), number(table.has("col") ? "col" : "column")});
  }
  if (!parsed.squares.empty()) context.on_placement(std::move(parsed));
}

}  // namespace nqueens::notation
