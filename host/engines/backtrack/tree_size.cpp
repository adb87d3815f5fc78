#include "host/engines/backtrack/tree_size.hpp"

#include <algorithm>
#include <bit>
#include <random>

namespace nqueens::backtrack {
namespace {

/// The number of random descents. Each adds widths of at most 32!, so the sums fit in 128 bits. A
/// wider board has few queens, or far fewer choices for each.
constexpr int kDescents = 256;

}  // namespace

TreeSize::TreeSize(const Openings& openings) {
  std::mt19937_64 random;  // NOLINT(bugprone-random-generator-seed): it must repeat.
  for (int descent = 0; descent < kDescents && openings.size > 0; ++descent) {
    std::optional<Unit> unit = openings.at(random() % openings.size);
    for (Uint128 width = 1; unit && !unit->position.is_solved();) {
      Position& position = unit->position;
      widths_[position.queens()] += width;
      total_ += width;
      const Line line = position.tightest_line();
      WideMask open = position.open(line);
      if (open == 0) break;
      width *= count_bits(open);
      for (auto skip = random() % count_bits(open); skip > 0; --skip) {
        open = without_lowest(open);
      }
      position.place(line, std::countr_zero(open));
    }
  }
}

int TreeSize::bits_per_opening() const {
  int bits = 0;
  for (Uint128 nodes = total_ / kDescents; nodes > 1; nodes /= 2) ++bits;
  return bits;
}

int TreeSize::depth_leaving(std::uint64_t nodes) const {
  const auto* level = std::ranges::find_if(
      widths_, [&](Uint128 width) { return width > 0 && total_ / width <= nodes; });
  return level == widths_.end() ? 1 : std::max(1, static_cast<int>(level - widths_.begin()));
}

}  // namespace nqueens::backtrack
