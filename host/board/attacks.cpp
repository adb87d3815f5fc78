#include "host/board/attacks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <utility>

#include "host/board/rules.hpp"
#include "host/support/bit_array.hpp"

namespace nqueens {
namespace {

/// Numbers all the lines of a board.
class Lines {
 public:
  Lines(int rows, int columns) : rows_(rows), sides_(rows_ + columns) {}

  [[nodiscard]] std::uint64_t size() const { return 3 * sides_; }

  /// In the order of `AttackLine`.
  [[nodiscard]] std::array<std::uint64_t, 4> through(Square square) const {
    const std::uint64_t row = square.row;
    const std::uint64_t column = square.column;
    return {row, rows_ + column, sides_ + row + column, (2 * sides_) + rows_ - 1 + column - row};
  }

 private:
  std::uint64_t rows_;
  std::uint64_t sides_;
};

/// For some of the lines that hold more than one queen: all of them, or more than `kMaxFaults`.
using Crowds = std::map<std::uint64_t, std::vector<Square>>;

[[gnu::noinline]] void note_crowd(std::uint64_t line, Crowds& crowds) {
  if (crowds.size() <= kMaxFaults) crowds.try_emplace(line);
}

constexpr std::uint64_t kLinesInACacheLine = 512;
constexpr std::uint64_t kMaxCachedLines = 1 << 26;

template <class Queens>
Crowds crowded_lines(const Lines& lines, const Queens& queens, const std::stop_token& stop) {
  Crowds crowds;
  BitArray taken(lines.size());
  // Lines wait by region, and a region's are marked together, while it is in the cache.
  constexpr int kRegionBits = 22;
  constexpr std::size_t kMaxWaiting = 1 << 15;
  std::vector<std::vector<std::uint32_t>> waiting((lines.size() >> kRegionBits) + 1);
  const auto mark = [&](std::uint64_t line) {
    if (taken[line]) [[unlikely]] {
      note_crowd(line, crowds);
    }
    taken.set(line);
  };
  const auto mark_region = [&](std::uint64_t region) {
    const std::uint64_t first = region << kRegionBits;
    for (std::uint64_t line = first;
         line < std::min(lines.size(), first + (1 << kRegionBits)) && !waiting[region].empty();
         line += kLinesInACacheLine)
      taken.prefetch(line);
    for (const std::uint32_t offset : waiting[region]) mark(first + offset);
    waiting[region].clear();
  };
  const bool fits_cache = lines.size() <= kMaxCachedLines;
  for_each_queen(
      queens,
      [&](Square queen) {
        for (const std::uint64_t line : lines.through(queen)) {
          if (fits_cache) {
            mark(line);
            continue;
          }
          std::vector<std::uint32_t>& own = waiting[line >> kRegionBits];
          own.push_back(static_cast<std::uint32_t>(line % (1U << kRegionBits)));
          if (own.size() == kMaxWaiting) mark_region(line >> kRegionBits);
        }
      },
      stop);
  for (std::uint64_t region = 0; region < waiting.size(); ++region) mark_region(region);
  return crowds;
}

template <class Queens>
Attacks attacks_among(const Lines& lines, const Queens& queens, const std::stop_token& stop = {}) {
  Attacks found;
  Crowds crowds = crowded_lines(lines, queens, stop);
  if (crowds.empty()) return found;
  for_each_queen(queens, [&](Square queen) {
    const std::array<std::uint64_t, 4> own = lines.through(queen);
    for (std::size_t kind = 0; kind < own.size() && found.pairs.size() <= kMaxFaults; ++kind) {
      const auto crowd = crowds.find(own[kind]);
      if (crowd == crowds.end()) continue;
      for (const Square other : crowd->second) {
        if (other == queen && kind > 0) continue;
        found.pairs.push_back(
            {std::min(other, queen), std::max(other, queen), static_cast<AttackLine>(kind)});
      }
      crowd->second.push_back(queen);
    }
  });
  std::ranges::sort(found.pairs);
  found.has_more = found.pairs.size() > kMaxFaults;
  if (found.has_more) found.pairs.resize(kMaxFaults);
  return found;
}

}  // namespace

Attacks find_attacks(int rows, int columns, std::span<const Square> queens) {
  return attacks_among(Lines(rows, columns), queens);
}

Attacks find_attacks(const Placement& placement, const std::stop_token& stop) {
  return attacks_among(Lines(placement.rows(), placement.columns()), placement, stop);
}

std::string describe(const Attack& attack, int base) {
  if (attack.first == attack.second)
    return fmt::format("{} and another stand on one square", describe(attack.first, base));
  return fmt::format("{} and {} share a {}", describe(attack.first, base),
                     describe(attack.second, base), to_string(attack.line));
}

}  // namespace nqueens
