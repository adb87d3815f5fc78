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

/// Numbers all the lines of a board with R rows and C columns, where S = R + C:
///
///   first number  0     R        S                 2S
///   lines         rows  columns  rising diagonals  falling diagonals
class Lines {
 public:
  Lines(int rows, int columns) : rows_(rows), sides_(rows_ + columns) {}

  [[nodiscard]] std::uint64_t size() const { return 3 * sides_; }

  /// The four lines through a square, in the order of `AttackLine`.
  [[nodiscard]] std::array<std::uint64_t, 4> through(Square square) const {
    const std::uint64_t row = square.row;
    const std::uint64_t column = square.column;
    return {row, rows_ + column, sides_ + row + column, (2 * sides_) + rows_ - 1 + column - row};
  }

 private:
  std::uint64_t rows_;
  std::uint64_t sides_;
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
        for (const std::uint64_t line : lines.through(queen)) marker.mark(line);
      },
      stop);
  return marker.finish();
}

/// One pass finds the crowded lines. If there are any, a second pass pairs up their queens.
template <class Queens>
Attacks attacks_among(const Lines& lines, const Queens& queens, const std::stop_token& stop = {}) {
  constexpr std::uint64_t kMaxCachedLines = 1 << 26;
  CrowdedLines crowds = lines.size() <= kMaxCachedLines
                            ? crowded_lines<LineMarker>(lines, queens, stop)
                            : crowded_lines<RegionMarker>(lines, queens, stop);
  Attacks found;
  if (crowds.empty()) return found;
  for_each_queen(queens, [&](Square queen) {
    const std::array<std::uint64_t, 4> own = lines.through(queen);
    for (std::size_t kind = 0; kind < own.size() && found.pairs.size() <= kMaxFaults; ++kind) {
      const auto crowd = crowds.find(own[kind]);
      if (crowd == crowds.end()) continue;
      for (const Square other : crowd->second) {
        // Two queens on one square share all four lines, but are reported once.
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
