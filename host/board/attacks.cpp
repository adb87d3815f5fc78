#include "host/board/attacks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <utility>

#include "host/board/rules.hpp"
#include "host/machine/bit_array.hpp"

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

/// For some of the lines that hold more than one queen: all of them, or more than `kMostFaults`.
using Crowds = std::map<std::uint64_t, std::vector<Square>>;

[[gnu::noinline]] void note_crowd(std::uint64_t line, Crowds& crowds) {
  if (crowds.size() <= kMostFaults) crowds.try_emplace(line);
}

template <class Queens>
Crowds crowded_lines(const Lines& lines, const Queens& queens, const std::stop_token& stop) {
  Crowds crowds;
  BitArray taken(lines.size());
  // Lines are asked for a batch at a time, so that their cache misses overlap.
  std::array<Square, 32> batch;
  std::size_t size = 0;
  const auto take_batch = [&] {
    for (const Square queen : std::span(batch).first(std::exchange(size, 0))) {
      for (const std::uint64_t line : lines.through(queen)) {
        if (taken[line]) [[unlikely]] {
          note_crowd(line, crowds);
        }
        taken.set(line);
      }
    }
  };
  for_each_queen(
      queens,
      [&](Square queen) {
        for (const std::uint64_t line : lines.through(queen)) taken.prefetch(line);
        batch[size++] = queen;
        if (size == batch.size()) take_batch();
      },
      stop);
  take_batch();
  return crowds;
}

template <class Queens>
Attacks attacks_among(const Lines& lines, const Queens& queens, const std::stop_token& stop = {}) {
  Attacks found;
  Crowds crowds = crowded_lines(lines, queens, stop);
  if (crowds.empty()) return found;
  for_each_queen(queens, [&](Square queen) {
    const std::array<std::uint64_t, 4> own = lines.through(queen);
    for (std::size_t kind = 0; kind < own.size() && found.pairs.size() <= kMostFaults; ++kind) {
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
  found.has_more = found.pairs.size() > kMostFaults;
  if (found.has_more) found.pairs.resize(kMostFaults);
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
