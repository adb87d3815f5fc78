// Counts the ways to fill a particle's last rows, by backtracking on the row with the fewest
// squares. The free columns are numbered from 0, so that each row is 16 bits, and all the rows are
// one vector.
#pragma once

#include <array>
#include <cstdint>

#include "host_device/bits.hpp"
#include "host_device/macros.hpp"
#include "host_device/smc/guide.hpp"

namespace nqueens::smc {

using ByRow = std::array<std::uint16_t, kMaxEndgame>;

struct EndgameSpace {
  alignas(16) std::array<ByRow, kMaxEndgame + 1> open;  ///< At each depth.
  ByRow rows;
  ByRow columns;
  ByRow distances;  ///< From the latest queen's column to each.
  ByRow bits;       ///< 1, 2, 4 and so on.
  std::array<Mask, kMaxEndgame> chunk;
  // At each depth:
  ByRow untried;
  ByRow chosen;
};

/// `count_bits` in 16-bit arithmetic, so that a vector holds twice as many.
constexpr std::uint16_t count_16_bits(std::uint16_t bits) {
  const auto narrow = [](unsigned value) { return static_cast<std::uint16_t>(value); };
  bits = narrow(bits - (bits >> 1 & 0x5555));
  bits = narrow((bits & 0x3333) + (bits >> 2 & 0x3333));
  bits = narrow(narrow(bits + (bits >> 4)) & 0x0F0F);
  return narrow(bits * 0x0101) >> 8;
}

constexpr std::uint16_t distance(std::uint16_t a, std::uint16_t b) {
  return static_cast<std::uint16_t>(a > b ? a - b : b - a);
}

/// `Team` is described in population.hpp.
template <class Team>
class Endgame {
 public:
  NQUEENS_HOST_DEVICE explicit Endgame(EndgameSpace& space) : space_(&space) {}

  /// `space.rows` must be set. `wanted` has a bit for each of them that needs a queen, and
  /// `open_in(i, first)` gives a chunk of the i-th. Returns false if there are too few columns.
  template <class OpenIn>
  NQUEENS_HOST_DEVICE bool set_up(Mask wanted, int stride, OpenIn open_in) {
    EndgameSpace& space = *space_;
    Team::for_each_row([&](int i) {
      space.open[0][i] = 0;
      space.chunk[i] = 0;
      space.columns[i] = 0;
    });
    int columns = 0;
    for (int first = 0; first < stride; first += kChunk) {
      Mask in_any = 0;
      for (Mask rest = wanted; rest != 0; rest = without_lowest(rest)) {
        const Mask open = open_in(Team::lowest(rest), first);
        Team::once([&] { space.chunk[Team::lowest(rest)] = open; });
        in_any |= open;
      }
      for (; in_any != 0; in_any = without_lowest(in_any), ++columns) {
        const int column = Team::lowest(in_any);
        Team::once([&] { space.columns[columns] = static_cast<std::uint16_t>(first + column); });
        Team::for_each_row([&](int i) {
          space.open[0][i] |= static_cast<std::uint16_t>((space.chunk[i] >> column & 1) << columns);
        });
      }
    }
    queens_ = count_bits(wanted);
    unfilled_ = wanted;
    return columns >= queens_;
  }

  /// Calls `on_place(i, column)` for each queen that it tries, and `on_solution()` for each
  /// solution.
  template <class OnPlace, class OnSolution>
  NQUEENS_HOST_DEVICE void search(OnPlace on_place, OnSolution on_solution) {
    EndgameSpace& space = *space_;
    int depth = 0;
    int row = 0;
    Mask untried = 0;
    for (bool is_new = true;;) {
      if (is_new && depth == queens_) on_solution();
      if (is_new) untried = depth == queens_ ? 0 : choose_row(depth, row);
      is_new = untried != 0;
      if (is_new) {
        const int column = Team::lowest(untried);
        Team::once([&] {
          space.untried[depth] = static_cast<std::uint16_t>(without_lowest(untried));
          space.chosen[depth] = static_cast<std::uint16_t>(row);
        });
        on_place(row, space.columns[column]);
        place(depth++, row, column);
      } else if (depth-- == 0) {
        return;
      } else {
        untried = space.untried[depth];
        row = space.chosen[depth];
        unfilled_ |= bit(row);
      }
    }
  }

 private:
  /// Returns its open squares.
  NQUEENS_HOST_DEVICE Mask choose_row(int depth, int& row) const {
    const ByRow& open = space_->open[depth];
    const auto unfilled = static_cast<std::uint16_t>(unfilled_);
    const ByRow& bits = space_->bits;
    row = (kMaxEndgame - 1) & Team::least_of_rows([&](int i) {
            const auto key = static_cast<std::uint16_t>((count_16_bits(open[i]) * kMaxEndgame) + i);
            return static_cast<std::uint16_t>((unfilled & bits[i]) == 0 ? 0xFFFF : key);
          });
    return open[row];
  }

  NQUEENS_HOST_DEVICE void place(int depth, int row, int column) {
    EndgameSpace& space = *space_;
    Team::for_each_row([&, own = space.columns[column]](int i) {
      space.distances[i] = distance(space.columns[i], own);
    });
    Team::for_each_row([&, own = space.rows[row]](int i) {
      const std::uint16_t down = distance(space.rows[i], own);
      auto attacked = static_cast<std::uint16_t>(bit(column));
      for (int other = 0; other < kMaxEndgame; ++other)
        attacked |= static_cast<std::uint16_t>(space.distances[other] == down ? bit(other) : 0);
      space.open[depth + 1][i] = space.open[depth][i] & ~attacked;
    });
    unfilled_ &= ~bit(row);
  }

  EndgameSpace* space_;
  int queens_ = 0;
  Mask unfilled_ = 0;
};

}  // namespace nqueens::smc
