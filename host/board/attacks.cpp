#include "host/board/attacks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "host/board/rules.hpp"
#include "host/support/bit_array.hpp"

namespace nqueens {
namespace {

/// Numbers all the lines of a board with R rows and C columns, where S = R + C:
///
///   first number  0     R        S                 2S
///   lines         rows  columns  rising diagonals  falling diagonals
class Lines {
 public:
  explicit Lines(const Board& board)
      : rows_(board.rows), sides_(rows_ + board.columns), piece_(piece_of(board.rules)) {}

  [[nodiscard]] std::uint64_t size() const { return 3 * sides_; }

  /// Calls `visit(number, kind)` for each line along which a piece on the square attacks.
  template <class Visit>
  void through(Square square, Visit visit) const {
    const std::uint64_t row = square.row;
    const std::uint64_t column = square.column;
    const auto diagonal = [&](std::uint64_t index) { return piece_.wraps ? index % rows_ : index; };
    visit(row, AttackLine::row);
    visit(rows_ + column, AttackLine::column);
    if (piece_.has_both_diagonals)
      visit(sides_ + diagonal(row + column), AttackLine::rising_diagonal);
    visit((2 * sides_) + diagonal(rows_ - 1 + column - row), AttackLine::falling_diagonal);
  }

 private:
  std::uint64_t rows_;
  std::uint64_t sides_;
  Piece piece_;
};

/// The lines that hold more than one queen, each with the queens found on it so far. Only
/// `kMaxFaults` + 1 lines are kept, which is enough to tell that the report is cut short.
using CrowdedLines = std::map<std::uint64_t, std::vector<Square>>;

/// Keeps a bit for each line, and notes the lines that are marked twice.
class LineMarker {
 public:
  explicit LineMarker(std::uint64_t lines) : taken_(lines) {}

  void mark(std::uint64_t line) {
    if (taken_[line]) [[unlikely]] {
      note_crowded(line);
    }
    taken_.set(line);
  }

  void prefetch(std::uint64_t line) const { taken_.prefetch(line); }

  [[nodiscard]] CrowdedLines finish() { return std::move(crowded_); }

 private:
  [[gnu::noinline]] void note_crowded(std::uint64_t line) {
    if (crowded_.size() <= kMaxFaults) crowded_.try_emplace(line);
  }

  BitArray taken_;
  CrowdedLines crowded_;
};

/// A `LineMarker` for more bits than the cache holds. It buffers the marks for each region of the
/// bit array, and applies a region's marks together, while that region is in the cache.
class RegionMarker {
 public:
  explicit RegionMarker(std::uint64_t lines)
      : lines_(lines), marker_(lines), pending_((lines / kLinesPerRegion) + 1) {}

  void mark(std::uint64_t line) {
    std::vector<std::uint32_t>& offsets = pending_[line / kLinesPerRegion];
    offsets.push_back(static_cast<std::uint32_t>(line % kLinesPerRegion));
    if (offsets.size() == kMaxPendingPerRegion) flush(line / kLinesPerRegion);
  }

  [[nodiscard]] CrowdedLines finish() {
    for (std::uint64_t region = 0; region < pending_.size(); ++region) flush(region);
    return marker_.finish();
  }

 private:
  static constexpr std::uint64_t kLinesPerRegion = 1 << 22;
  static constexpr std::size_t kMaxPendingPerRegion = 1 << 15;
  static constexpr std::uint64_t kBitsPerCacheLine = 512;

  void flush(std::uint64_t region) {
    if (pending_[region].empty()) return;
    const std::uint64_t first = region * kLinesPerRegion;
    const std::uint64_t end = std::min(lines_, first + kLinesPerRegion);
    for (std::uint64_t line = first; line < end; line += kBitsPerCacheLine) marker_.prefetch(line);
    for (const std::uint32_t offset : pending_[region]) marker_.mark(first + offset);
    pending_[region].clear();
  }

  std::uint64_t lines_;
  LineMarker marker_;
  std::vector<std::vector<std::uint32_t>> pending_;  ///< For each region: offsets into it.
};

template <class Marker, class Queens>
CrowdedLines crowded_lines(const Lines& lines, const Queens& queens, const std::stop_token& stop) {
  Marker marker(lines.size());
  for_each_queen(
      queens,
      [&](Square queen) {
        lines.through(queen, [&](std::uint64_t line, AttackLine /*kind*/) { marker.mark(line); });
      },
      stop);
  return marker.finish();
}

/// One pass finds the crowded lines. If there are any, a second pass pairs up their queens.
template <class Queens>
std::vector<Attack> pairs_on_lines(const Lines& lines, const Queens& queens,
                                   const std::stop_token& stop) {
  constexpr std::uint64_t kMaxCachedLines = 1 << 26;
  CrowdedLines crowds = lines.size() <= kMaxCachedLines
                            ? crowded_lines<LineMarker>(lines, queens, stop)
                            : crowded_lines<RegionMarker>(lines, queens, stop);
  std::vector<Attack> pairs;
  if (crowds.empty()) return pairs;
  for_each_queen(queens, [&](Square queen) {
    lines.through(queen, [&](std::uint64_t line, AttackLine kind) {
      const auto crowd = pairs.size() > kMaxFaults ? crowds.end() : crowds.find(line);
      if (crowd == crowds.end()) return;
      for (const Square other : crowd->second) {
        // Two queens on one square share all their lines, but are reported once.
        if (other != queen || kind == AttackLine::row)
          pairs.push_back({std::min(other, queen), std::max(other, queen), kind});
      }
      crowd->second.push_back(queen);
    });
  });
  return pairs;
}

template <class Queens, class HasQueen>
Attacks attacks_among(const Board& board, const Queens& queens, HasQueen has_queen,
                      const std::stop_token& stop = {}) {
  Attacks found{pairs_on_lines(Lines(board), queens, stop)};
  const auto add_leaps = [&](Square queen) {
    for (const auto [down, across] : kLeaps) {
      const Square other{queen.row + down, queen.column + across};
      if (down > 0 && found.pairs.size() <= kMaxFaults && is_on(board, other) && has_queen(other))
        found.pairs.push_back({queen, other, AttackLine::knight});
    }
  };
  if (piece_of(board.rules).leaps) for_each_queen(queens, add_leaps, stop);
  std::ranges::sort(found.pairs);
  found.has_more = found.pairs.size() > kMaxFaults;
  if (found.has_more) found.pairs.resize(kMaxFaults);
  return found;
}

}  // namespace

Attacks find_attacks(const Board& board, std::span<const Square> queens) {
  std::vector<Square> sorted;
  if (piece_of(board.rules).leaps) sorted.assign(queens.begin(), queens.end());
  std::ranges::sort(sorted);
  return attacks_among(board, queens,
                       [&](Square square) { return std::ranges::binary_search(sorted, square); });
}

Attacks find_attacks(const Board& board, const Placement& placement, const std::stop_token& stop) {
  return attacks_among(
      board, placement, [&](Square square) { return placement[square.row] == square.column; },
      stop);
}

std::string describe(const Attack& attack, int base) {
  if (attack.first == attack.second)
    return fmt::format("{} and another stand on one square", describe(attack.first, base));
  return fmt::format(fmt::runtime(attack.line == AttackLine::knight ? "{} and {} are a {} apart"
                                                                    : "{} and {} share a {}"),
                     describe(attack.first, base), describe(attack.second, base),
                     to_string(attack.line));
}

}  // namespace nqueens
