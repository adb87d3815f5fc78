// Lines that must be split into fields before tokens: those under a header that names its columns,
// and those whose empty squares are blank fields.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/notation/row.hpp"

namespace nqueens::notation {

/// A header such as `id,Row,Column` or `q1 q2 q3 q4 fitness`.
class TableHeader {
 public:
  /// Returns nothing if the line is not a header.
  [[nodiscard]] static std::optional<TableHeader> parse(std::string_view line);

  /// Whether each line is one square. Otherwise it is a list, or a row of a grid.
  [[nodiscard]] bool has_squares() const { return has_squares_; }

  /// Whether the line is the `---  ---` that some programs print below a header.
  [[nodiscard]] bool is_underline(std::string_view line) const;

  /// The fields that hold data, joined by commas. Returns nothing if the line is not in the table.
  [[nodiscard]] std::optional<std::string> data_of(std::string_view line) const;

 private:
  char delimiter_ = ' ';
  std::size_t fields_ = 0;
  std::vector<std::size_t> data_fields_;
  bool has_squares_ = false;
};

/// The cells of a line such as `,Q,,` or `|   | Q |   |`, or none if it is not such a line.
[[nodiscard]] std::vector<Cell> cells_with_blanks(std::string_view line);

}  // namespace nqueens::notation
