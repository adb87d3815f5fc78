#include "host/io/notation/forms.hpp"

#include <span>
#include <utility>

namespace nqueens::notation {

std::vector<std::string_view> words_of(std::string_view line) {
  constexpr std::string_view kBetween = " \t,;|[](){}\"'";
  std::vector<std::string_view> words;
  for (std::size_t end = 0, start = 0;
       (start = line.find_first_not_of(kBetween, end)) != std::string_view::npos;) {
    end = std::min(line.find_first_of(kBetween, start), line.size());
    words.push_back(line.substr(start, end - start));
  }
  return words;
}

int max_coordinate(const std::vector<Square>& squares) {
  int extent = 0;
  for (const auto [row, column] : squares) extent = std::max({extent, row, column});
  return extent;
}

std::vector<ParsedPlacement> group_into_placements(std::vector<ParsedPlacement> lines,
                                                   const DeclaredSettings& declared) {
  const bool are_complete = std::ranges::all_of(lines, [&](const ParsedPlacement& line) {
    const std::size_t queens = line.squares.size();
    return queens > 1 && (std::cmp_greater_equal(queens, max_coordinate(line.squares)) ||
                          std::cmp_equal(queens, declared.queens.value_or(0)));
  });
  int extent = 0;
  std::size_t longest = 0;
  for (const ParsedPlacement& line : lines) {
    extent = std::max(extent, max_coordinate(line.squares));
    longest = std::max(longest, line.squares.size());
  }
  if (are_complete || (longest > 1 && std::cmp_greater_equal(longest, extent))) return lines;
  for (const ParsedPlacement& line : std::span(lines).subspan(1)) {
    lines[0].squares.insert(lines[0].squares.end(), line.squares.begin(), line.squares.end());
  }
  lines.resize(1);
  return lines;
}

}  // namespace nqueens::notation
