#include "host/io/notation/table.hpp"

#include <map>

#include "host/io/notation/named_squares.hpp"
#include "host/support/strings.hpp"

namespace nqueens::notation {
namespace {

char delimiter_of(std::string_view line) {
  const std::size_t found = std::min({line.find(','), line.find(';'), line.find('|')});
  if (found != kNotFound) return line[found];
  return line.find('\t') == kNotFound ? ' ' : '\t';
}

/// The fields without their quotes. Only spaces can repeat without making a blank field.
std::vector<std::string_view> fields_of(std::string_view line, char delimiter) {
  std::vector<std::string_view> fields;
  bool is_quoted = false;
  for (std::size_t start = 0, i = 0; i <= line.size(); ++i) {
    if (i < line.size() && line[i] == '"') is_quoted = !is_quoted;
    if (i < line.size() && (is_quoted || line[i] != delimiter)) continue;
    if (delimiter != ' ' || i > start)
      fields.push_back(trim(line.substr(start, i - start), " \t\""));
    start = i + 1;
  }
  return fields;
}

std::size_t size_without_last_blanks(const std::vector<std::string_view>& fields) {
  std::size_t size = fields.size();
  while (size > 0 && fields[size - 1].empty()) --size;
  return size;
}

/// The positions, in the order of their numbers, of the longest series of adjacent names such as
/// `q1`, `q2`, `q3`. Those may stand in any order, as when a program has sorted them as text.
std::vector<std::size_t> numbered_fields(const std::vector<std::string_view>& fields) {
  const auto stem_of = [&](std::size_t i) {
    return fold_name(fields[i].substr(0, fields[i].find_last_not_of(kDigits) + 1));
  };
  std::vector<std::size_t> longest;
  for (std::size_t first = 0, end = 0; first < fields.size(); first = end) {
    const std::string stem = stem_of(first);
    std::map<std::string, std::size_t> positions;
    for (end = first; end < fields.size() && stem_of(end) == stem; ++end)
      positions.emplace(fold_name(fields[end]), end);
    if (stem.empty() || !is_letter(stem[0])) continue;
    std::vector<std::size_t> series;
    for (int number = positions.contains(stem + '0') ? 0 : 1;
         positions.contains(stem + std::to_string(number)); ++number) {
      series.push_back(positions[stem + std::to_string(number)]);
    }
    if (series.size() > longest.size()) longest = series;
  }
  return longest;
}

}  // namespace

std::optional<TableHeader> TableHeader::parse(std::string_view line) {
  TableHeader header;
  header.delimiter_ = delimiter_of(line);
  const std::vector<std::string_view> fields = fields_of(line, header.delimiter_);
  header.fields_ = size_without_last_blanks(fields);
  for (const Axis axis : {Axis::row, Axis::column}) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (axis_named(fields[i]) == axis) header.data_fields_.push_back(i);
    }
    if (header.data_fields_.size() != (axis == Axis::row ? 1U : 2U)) break;
    // "The column of each row" is a title.
    header.has_squares_ = axis == Axis::column && (header.delimiter_ != ' ' || fields.size() <= 3);
  }
  if (header.has_squares_) return header;
  // pandas and R save one column after an index with no name.
  const bool is_one_column = fields.size() == 2 && header.delimiter_ == ',' && fields[0].empty() &&
                             !fields[1].empty() && is_letter(fields[1][0]) && fields[1] != "Q";
  header.data_fields_ = is_one_column ? std::vector<std::size_t>{1} : numbered_fields(fields);
  if (is_one_column) return header;
  if (header.data_fields_.size() < 3 || line.find_first_of(":=(") != kNotFound) return std::nullopt;
  return header;
}

bool TableHeader::is_underline(std::string_view line) const {
  // Where a line is a list, single dashes are its empty rows.
  return line.find_first_not_of("-,;| \t") == kNotFound &&
         line.find(has_squares_ ? "-" : "--") != kNotFound;
}

std::optional<std::string> TableHeader::data_of(std::string_view line) const {
  const std::vector<std::string_view> fields = fields_of(line, delimiter_);
  // pandas and R print an index column with no name.
  const std::size_t shift = size_without_last_blanks(fields) == fields_ + 1 ? 1 : 0;
  if (size_without_last_blanks(fields) > fields_ + 1) return std::nullopt;
  std::string data;
  bool has_cell = false;
  for (const std::size_t position : data_fields_) {
    if (position + shift >= fields.size()) return std::nullopt;
    const std::string_view field = fields[position + shift];
    has_cell = has_cell || (!field.empty() && (is_digit(field[0]) || !has_squares_));
    (data += data.empty() && position == data_fields_[0] ? "" : ",") += field;
  }
  return has_cell ? std::optional(data) : std::nullopt;
}

std::vector<Cell> cells_with_blanks(std::string_view line) {
  const char delimiter = delimiter_of(line);
  if (delimiter == ' ') return {};
  const std::string_view inner = trim(line, " ");
  std::vector<std::string_view> fields = fields_of(inner, delimiter);
  if (fields.size() < 2) return {};
  const bool is_boxed = delimiter == '|' && inner.ends_with('|');
  if (is_boxed) fields.pop_back();
  if (is_boxed && fields[0].empty()) fields.erase(fields.begin());

  std::vector<Cell> cells;
  for (const std::string_view field : fields) {
    std::vector<LineToken> tokens;
    tokenise(field, tokens);
    const std::size_t before = cells.size();
    if (tokens.size() == 1 && tokens[0].type == TokenType::number) {
      cells.push_back(tokens[0].value);
    } else {
      append_marks(field, cells);
    }
    if (cells.size() != before + 1) return {};
  }
  // Apart from a row number, there must be one kind of queen, and more blanks than queens.
  std::span<const Cell> squares = cells;
  if (!cells.empty() && !is_mark(cells[0])) squares = squares.subspan(1);
  const auto blanks = static_cast<std::size_t>(std::ranges::count(squares, kBlank));
  const auto queen = std::ranges::find_if(squares, [](Cell cell) { return cell != kBlank; });
  const bool has_one_kind =
      queen == squares.end() || (!is_open(*queen) && *queen <= 1 &&
                                 blanks + std::ranges::count(squares, *queen) == squares.size());
  return blanks > 1 && 2 * blanks >= squares.size() && has_one_kind ? cells : std::vector<Cell>{};
}

}  // namespace nqueens::notation
