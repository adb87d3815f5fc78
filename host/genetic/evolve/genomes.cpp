#include "host/genetic/evolve/genomes.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <cstring>
#include <functional>
#include <limits>
#include <type_traits>
#include <utility>

#include "host_device/genetic/populations.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::genetic {
namespace {

/// Calls `action` with a value of the unsigned type that is as wide as the columns.
template <class Action>
void with_column_type(const BoardArray& boards, Action action) {
  if (boards.column_bytes == 1) return action(std::uint8_t{});
  if (boards.column_bytes == 2) return action(std::uint16_t{});
  if (boards.column_bytes == 4) return action(std::uint32_t{});
  return action(std::uint64_t{});
}

/// By `memcpy`, because the caller's type may be another of the same width, such as `long long`.
template <class Column>
Column column_at(const void* columns, std::ptrdiff_t index) {
  Column column = 0;
  std::memcpy(&column,
              static_cast<const std::byte*>(columns) + (index * std::ptrdiff_t{sizeof(Column)}),
              sizeof(Column));
  return column;
}

/// Copies `count` columns, and returns whether each is at most `last`. This has no branch and no
/// 64-bit comparison, so that compilers vectorise it.
template <class Column, class Gene>
bool narrow_columns(const void* columns, std::ptrdiff_t first, std::ptrdiff_t from_stride,
                    Gene* genes, std::ptrdiff_t to_stride, std::ptrdiff_t count, Gene last) {
  Column all_bits = 0;
  Gene largest = 0;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    const auto column = column_at<Column>(columns, first + (i * from_stride));
    const auto gene = static_cast<Gene>(column);
    all_bits |= column;
    largest = std::max(largest, gene);
    genes[i * to_stride] = gene;
  }
  return std::in_range<Gene>(all_bits) && largest <= last;
}

/// Returns false if a queen is off its board.
template <class Column, class Gene>
bool pack_boards(const BoardArray& boards, std::ptrdiff_t first, std::ptrdiff_t count,
                 Gene* genomes) {
  const auto n = static_cast<std::ptrdiff_t>(boards.n);
  const auto stride = static_cast<std::ptrdiff_t>(genome_layout(n).stride());
  // Read as unsigned, a negative column is above the largest positive one.
  const std::uint64_t largest = std::numeric_limits<Column>::max() >> (boards.is_signed ? 1 : 0);
  const auto last = static_cast<Gene>(std::min<std::uint64_t>(n - 1, largest));
  const std::ptrdiff_t start = first * boards.board_stride;
  if (boards.row_stride == 1 && boards.board_stride == n && stride == n)
    return narrow_columns<Column>(boards.data, start, 1, genomes, 1, count * n, last);

  // The inner loop follows the caller's memory.
  bool fits = true;
  if (std::abs(boards.row_stride) > std::abs(boards.board_stride)) {
    for (std::ptrdiff_t row = 0; row < n; ++row) {
      fits &= narrow_columns<Column>(boards.data, start + (row * boards.row_stride),
                                     boards.board_stride, genomes + row, stride, count, last);
    }
    return fits;
  }
  for (std::ptrdiff_t board = 0; board < count; ++board) {
    fits &= narrow_columns<Column>(boards.data, start + (board * boards.board_stride),
                                   boards.row_stride, genomes + (board * stride), 1, n, last);
  }
  return fits;
}

/// Throws for the first queen that is off its board, from board `first` on.
template <class Column>
[[noreturn]] void refuse_columns(const BoardArray& boards, std::ptrdiff_t first) {
  for (std::ptrdiff_t board = first; std::cmp_less(board, boards.boards); ++board) {
    for (std::ptrdiff_t row = 0; std::cmp_less(row, boards.n); ++row) {
      const auto column =
          column_at<Column>(boards.data, (board * boards.board_stride) + (row * boards.row_stride));
      const auto as_signed = static_cast<std::make_signed_t<Column>>(column);
      const bool is_negative = boards.is_signed && as_signed < 0;
      if (column < boards.n && !is_negative) continue;
      throw InputError(fmt::format(
          "board {} has the queen of row {} in column {}, but columns are from 0 to {}", board, row,
          is_negative ? std::to_string(as_signed) : std::to_string(column), boards.n - 1));
    }
  }
  throw InputError("the boards changed while they were being read");
}

}  // namespace

void pack_genomes(const BoardArray& boards, std::size_t first, std::span<std::byte> genomes) {
  const Layout layout = genome_layout(boards.n);
  const auto start = static_cast<std::ptrdiff_t>(first);
  const auto count = static_cast<std::ptrdiff_t>(genomes.size() / layout.genome_bytes());
  with_column_type(boards, [&]<class Column>(Column) {
    const bool fits = with_gene_type(layout, [&]<class Gene>(Gene) {
      return pack_boards<Column>(boards, start, count, reinterpret_cast<Gene*>(genomes.data()));
    });
    if (!fits) refuse_columns<Column>(boards, start);
  });
}

void append_columns(std::span<const std::byte> genomes, const Layout& layout,
                    std::vector<std::uint32_t>& columns) {
  with_gene_type(layout, [&]<class Gene>(Gene) {
    for (std::size_t at = 0; at < genomes.size(); at += layout.genome_bytes()) {
      const auto* genes = reinterpret_cast<const Gene*>(&genomes[at]);
      columns.insert(columns.end(), genes, genes + layout.genes);
    }
  });
}

std::optional<std::size_t> first_invalid_genome(std::span<const std::byte> genomes,
                                                const Layout& layout,
                                                std::span<const Square> fixed) {
  return with_gene_type(layout, [&]<class Gene>(Gene) -> std::optional<std::size_t> {
    std::vector<Gene> genome(layout.stride());
    std::vector<std::size_t> seen_until(layout.genes);
    for (std::size_t i = 0; i < genomes.size() / layout.genome_bytes(); ++i) {
      std::memcpy(genome.data(), &genomes[i * layout.genome_bytes()], layout.genome_bytes());
      for (const Gene gene : std::span(genome).first(layout.genes)) {
        if (gene >= layout.genes || std::exchange(seen_until[gene], i + 1) > i) return i;
      }
      if (std::ranges::any_of(std::span(genome).subspan(layout.genes), std::identity())) return i;
      for (const auto [row, column] : fixed) {
        if (std::cmp_not_equal(genome[row], column)) return i;
      }
    }
    return std::nullopt;
  });
}

void require_valid_boards(const BoardArray& boards, std::span<const Square> fixed,
                          const char* what) {
  const Layout layout = genome_layout(boards.n);
  std::vector<std::byte> genomes;
  for_each_piece(boards.boards, layout, [&](std::size_t first, std::size_t bytes) {
    genomes.resize(bytes);
    pack_genomes(boards, first, genomes);
    if (const auto board = first_invalid_genome(genomes, layout, fixed)) {
      throw InputError(
          fmt::format("{} {} {}", what, first + *board,
                      first_invalid_genome(genomes, layout, {}) == board
                          ? "has two queens in one column; the operators need permutations"
                          : "lacks a fixed queen"));
    }
    return true;
  });
}

}  // namespace nqueens::genetic
