// Converts between users' boards and genomes, which have the narrowest genes that fit and are
// padded as `Layout` says.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "host_device/genetic/rules.hpp"
#include "nqueens/conflicts.hpp"

namespace nqueens::genetic {

/// Enough of a layout to describe a genome.
[[nodiscard]] constexpr Layout genome_layout(std::size_t n) {
  return {.genes = static_cast<Index>(n)};
}

template <class Value>
[[nodiscard]] std::string_view bytes_of(std::span<Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// Fills `genomes` with the boards from `first` on, and leaves the padding as it is. Throws
/// `InputError` if a queen is off its board.
void pack_genomes(const BoardArray& boards, std::size_t first, std::span<std::byte> genomes);

void append_columns(std::span<const std::byte> genomes, const Layout& layout,
                    std::vector<std::uint32_t>& columns);

/// The first genome that is not a permutation padded with zeros, or that lacks a fixed queen. The
/// operators index by gene, so nothing else may reach them.
[[nodiscard]] std::optional<std::size_t> first_invalid_genome(std::span<const std::byte> genomes,
                                                              const Layout& layout,
                                                              std::span<const Square> fixed);

/// Throws `InputError` if a board would be an invalid genome. `what` goes before its number.
void require_valid_boards(const BoardArray& boards, std::span<const Square> fixed,
                          const char* what);

/// Cuts a population into pieces of a few megabytes, to be copied one at a time. Calls
/// `visit(first, bytes)` for each, until it returns false.
template <class Visit>
bool for_each_piece(std::size_t individuals, const Layout& layout, Visit visit) {
  constexpr std::size_t kPieceBytes = std::size_t{4} << 20;
  const std::size_t per_piece = std::max<std::size_t>(1, kPieceBytes / layout.genome_bytes());
  for (std::size_t first = 0; first < individuals; first += per_piece) {
    if (!visit(first, std::min(per_piece, individuals - first) * layout.genome_bytes()))
      return false;
  }
  return true;
}

}  // namespace nqueens::genetic
