#include "tests/helpers/colours.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <random>

#include "host/board/rules.hpp"
#include "host/engines/colour/batch.hpp"
#include "host/engines/colour/simd_search.hpp"
#include "tests/helpers/boards.hpp"

namespace nqueens::testing {
namespace {

std::vector<int> lines_of(detail::LineSet set) {
  std::vector<int> lines;
  for (int line = 0; line < detail::kMaxQuarterSide; ++line) {
    if ((set >> line & 1) != 0) lines.push_back(line);
  }
  return lines;
}

/// Counts by brute force the placements on exactly these lines of an empty quarter.
std::uint32_t placements(detail::LineSet row_set, detail::LineSet column_set) {
  const std::vector<int> rows = lines_of(row_set);
  std::vector<int> columns = lines_of(column_set);
  std::uint32_t found = 0;
  do {
    bool valid = true;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        valid = valid && !attack({rows[i], columns[i]}, {rows[j], columns[j]});
      }
    }
    found += valid ? 1 : 0;
  } while (std::ranges::next_permutation(columns).found);
  return found;
}

}  // namespace

Board pinned_board(int n, std::uint32_t black_rows,
                   std::optional<std::uint32_t> black_even_columns) {
  Board board = Board::square(n);
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      const auto has_pinned_colour = [&](std::uint32_t black_lines, int line) {
        return ((black_lines >> line & 1) != 0) == ((row + column) % 2 == 0);
      };
      if (!has_pinned_colour(black_rows, row) ||
          (black_even_columns && column % 2 == 0 &&
           !has_pinned_colour(*black_even_columns, column))) {
        board.blocked.push_back({row, column});
      }
    }
  }
  return board;
}

std::vector<Board> random_square_boards(int count, int max_size, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  std::vector<Board> boards;
  for (int i = 0; i < count; ++i) {
    const int n = 1 + std::max(below(max_size), below(max_size));
    Board board = Board::square(n);
    if (i % 4 == 0) {
      const Square one{below(n), below(n)};
      for (const int row : {one.row, n - 1 - one.row}) {
        for (const int column : {one.column, n - 1 - one.column}) {
          board.blocked.insert(board.blocked.end(), {{row, column}, {column, row}});
        }
      }
    } else {
      for (int tries = below(3); tries > 0; --tries) {
        const Square queen{below(n), below(n)};
        const auto is_attacked = [&](Square other) { return attack(queen, other); };
        if (std::ranges::none_of(board.fixed, is_attacked)) board.fixed.push_back(queen);
      }
      for (int tries = below(1 + (n * n / 3)); tries > 0; --tries) {
        const Square square{below(n), below(n)};
        if (std::ranges::count(board.fixed, square) == 0) board.blocked.push_back(square);
      }
    }
    boards.push_back(checked(board));
  }
  return boards;
}

std::vector<detail::TripleBatch> slices_by_class(const colour::Units& units) {
  std::map<int, detail::TripleBatch> by_class;
  colour::SimdSearch search;
  for (std::uint64_t unit = 0; unit < 100; ++unit) {
    const colour::Tile tile = units[unit];
    const int black_even_rows = detail::count_bits(tile.even_columns);
    if (by_class.contains(black_even_rows)) continue;
    detail::TripleBatch batch;
    add_tile(units, tile, batch);
    if (batch.triples.empty()) continue;
    batch.triples = {batch.triples[batch.triples.size() / 2]};
    // The colour with more queens has longer lists and fewer leaves per prefix, so it keeps more.
    for (detail::PrefixList& list : batch.lists) {
      colour::subsample(batch, list, 2 + (list.size / 100));
    }
    if (search.count(units.board(), batch) > 0) by_class[black_even_rows] = batch;
  }
  std::vector<detail::TripleBatch> slices;
  slices.reserve(by_class.size());
  for (auto& [black_even_rows, batch] : by_class) slices.push_back(std::move(batch));
  return slices;
}

SingleEntryTriple single_entry_triple(std::uint32_t limit, bool past) {
  // The even rows outrank the other three sets.
  constexpr detail::LineSet kEvenRows = 0b1111000101010100;
  constexpr detail::LineSet kEvenColumns = 0b1000110100101101;
  constexpr detail::LineSet kOddRows = 0b1100100101011001;
  constexpr detail::LineSet kOddColumns = 0b1010011000101101;
  constexpr detail::LineSet kAll = 0xFFFF;
  constexpr std::uint32_t kWhitePrefixes = 40;

  SingleEntryTriple result{.board = colour::Units(checked(Board::square(32))).board(), .batch = {}};
  result.board.quarters.open[detail::kBlack].fill(kOddColumns);
  result.board.quarters.open[detail::kWhite].fill(kOddColumns ^ kAll);
  // Every prefix is the same, and holds no diagonal.
  const std::uint32_t black = placements(kOddRows, kOddColumns);
  const std::uint32_t black_prefixes = (limit / black) + (past ? 1 : 0);
  result.batch.sums.resize(std::max(black_prefixes, kWhitePrefixes) +
                           detail::TripleBatch::kPadding);
  result.batch.differences = result.batch.sums;
  constexpr std::uint64_t kRowOrder = 0xFEDCBA9876543210;
  result.batch.lists = {{kRowOrder, 0, black_prefixes, kEvenRows, kEvenColumns},
                        {kRowOrder, 0, kWhitePrefixes, kOddRows ^ kAll, kEvenColumns ^ kAll}};
  result.batch.triples = {{0, 1}};
  result.solutions = Uint128{8} * black * black_prefixes *
                     placements(kEvenRows ^ kAll, kOddColumns ^ kAll) * kWhitePrefixes;
  return result;
}

}  // namespace nqueens::testing
