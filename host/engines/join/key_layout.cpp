#include "host/engines/join/key_layout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <span>

namespace nqueens::join {
namespace {

using detail::Half;
using detail::Mark;

/// The open squares on each diagonal of a half.
struct Squares {
  explicit Squares(const Half& half) {
    for (const Half::Column& column : std::span(half.columns).first(half.rows)) {
      for (int row = 0; row < half.rows; ++row) {
        leftward[Half::leftward_at(row, column.index)] += column.open >> row & 1;
        rightward[Half::rightward_at(row, column.index)] += column.open >> row & 1;
      }
    }
  }

  std::array<int, Half::kDiagonals> leftward{};
  std::array<int, Half::kDiagonals> rightward{};
};

/// A diagonal's stretch in one half.
struct Reach {
  Mark* mark = nullptr;
  int squares = 0;
};

/// A diagonal with squares in both halves, open or not.
struct Crossing {
  std::array<Reach, 2> reaches;

  [[nodiscard]] int clashes() const { return reaches[0].squares * reaches[1].squares; }
};

class InnerMarks {
 public:
  /// False if the word is full.
  bool give(Reach reach) {
    if (reach.squares < 2) return true;
    if (next_ == static_cast<int>(Mark::none)) return false;
    *reach.mark = static_cast<Mark>(next_++);
    return true;
  }

 private:
  int next_ = static_cast<int>(Mark::first_inner);
};

}  // namespace

void lay_out_keys(detail::Join& join, int board_size) {
  const std::array squares{Squares(join.halves[0]), Squares(join.halves[1])};
  // Both take the column at which the diagonal meets the half's row 0, on the board or not.
  const auto leftward = [&](int side, int column) {
    const int at = Half::leftward_at(0, column);
    return Reach{&join.halves[side].leftward[at], squares[side].leftward[at]};
  };
  const auto rightward = [&](int side, int column) {
    const int at = Half::rightward_at(0, column);
    return Reach{&join.halves[side].rightward[at], squares[side].rightward[at]};
  };
  const int gap = 1 + (board_size % 2);

  std::array<InnerMarks, 2> inner;
  for (const int side : {0, 1}) {
    join.halves[side].leftward.fill(Mark::none);
    join.halves[side].rightward.fill(Mark::none);
    for (int beyond = 1 - std::min(gap, board_size); beyond < join.halves[side].rows; ++beyond) {
      inner[side].give(leftward(side, board_size - 1 + beyond));
      inner[side].give(rightward(side, -beyond));
    }
  }

  std::array<Crossing, 64> crossings;
  std::size_t count = 0;
  for (int column = 0; column + gap < board_size; ++column) {
    crossings[count++] = {{leftward(0, column), rightward(1, column + gap)}};
    crossings[count++] = {{rightward(0, column + gap), leftward(1, column)}};
  }
  const auto by_clashes = std::span(crossings).first(count);
  std::ranges::sort(by_clashes, {}, [](const Crossing& each) { return each.clashes(); });

  join.key_bits = 0;
  int given = 0;
  for (const Crossing& crossing : by_clashes) {
    const auto& [top, bottom] = crossing.reaches;
    if (crossing.clashes() == 0 && inner[0].give(top) && inner[1].give(bottom)) continue;
    // The CPU has a table for each byte, and a bit unused or settled halves only its own.
    const int bit = given < 32 ? (8 * (given % 4)) + (given / 4) : given;
    ++given;
    *top.mark = *bottom.mark = static_cast<Mark>(bit);
    join.key_bits |= detail::Key{1} << bit;
  }
  // Each edge column belongs to one half, which leaves one crossing there with no clash.
  assert(given <= detail::kMaxKeyBits);
}

}  // namespace nqueens::join
