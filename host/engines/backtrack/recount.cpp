#include "host/engines/backtrack/recount.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "host/engines/backtrack/units.hpp"
#include "host/engines/reference/search.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::backtrack {
namespace {

/// For each square, the squares of every row that a queen there rules out, by the reference
/// engine's test.
class AttackTable {
 public:
  using ByRow = std::array<WideMask, kWideMaskBits>;

  /// The units of a tall board are of its transpose, so this covers a square.
  explicit AttackTable(const Board& board)
      : size_(std::max(board.rows, board.columns)), table_(std::size_t{1} * size_ * size_) {
    const Piece& piece = piece_of(board.rules);
    for (int from = 0; from < size_ * size_; ++from) {
      const Square queen{from / size_, from % size_};
      const Square image{size_ - 1 - queen.row, size_ - 1 - queen.column};
      for (int to = 0; to < size_ * size_; ++to) {
        const Square square{to / size_, to % size_};
        if (reference::attack(piece, size_, queen, square) ||
            (piece.has_image && reference::attack(piece, size_, image, square)))
          table_[from][square.row] |= wide_bit(square.column);
      }
    }
  }

  [[nodiscard]] const ByRow& from(int row, int column) const {
    return table_[(row * size_) + column];
  }

 private:
  int size_;
  std::vector<ByRow> table_;
};

/// Fills the rows in order, one square at a time. Nothing is shifted from row to row, as it is in
/// the engine.
class PlainSearch {
 public:
  PlainSearch(const Position& position, const AttackTable& attacks, const std::stop_token& stop)
      : attacks_(&attacks), stop_(&stop) {
    const int rows = position.lines(Axis::rows);
    for (int row = 0; row < (position.piece().has_image ? rows / 2 : rows); ++row) {
      if (position.is_filled({Axis::rows, row})) continue;
      open_[0][unfilled_] = position.open({Axis::rows, row});
      rows_[unfilled_++] = row;
    }
  }

  [[nodiscard]] std::uint64_t count(int next = 0) {
    constexpr int kRowsWithoutStopCheck = 4;
    if (next == unfilled_) return 1;
    if (next + 1 == unfilled_) return count_bits(open_[next][next]);
    if (unfilled_ - next > kRowsWithoutStopCheck && stop_->stop_requested()) return 0;
    std::uint64_t solutions = 0;
    for (WideMask free = open_[next][next]; free != 0; free &= free - 1) {
      const AttackTable::ByRow& attacked = attacks_->from(rows_[next], std::countr_zero(free));
      WideMask least = ~WideMask{0};
      for (int i = next + 1, end = unfilled_; i < end; ++i) {
        open_[next + 1][i] = open_[next][i] & ~attacked[rows_[i]];
        least = std::min(least, open_[next + 1][i]);
      }
      if (least != 0) solutions += count(next + 1);
    }
    return solutions;
  }

 private:
  const AttackTable* attacks_;
  const std::stop_token* stop_;
  std::array<int, kWideMaskBits> rows_{};
  int unfilled_ = 0;
  std::array<AttackTable::ByRow, kWideMaskBits> open_{};  ///< At each depth, for each unfilled row.
};

class PlainEngine final : public CountEngine {
 public:
  PlainEngine(const Board& board, UnitRange range)
      : units_(std::make_shared<const Units>(board)),
        attacks_(std::make_shared<const AttackTable>(board)),
        range_(range) {}

  [[nodiscard]] Engine engine() const override { return Engine::reference; }
  [[nodiscard]] std::uint64_t units() const override { return range_.size; }
  [[nodiscard]] GpuBenefit gpu_benefit() const override { return GpuBenefit::none; }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    return [units = units_, attacks = attacks_, first = range_.first](UnitRange batch,
                                                                      const std::stop_token& stop) {
      Uint128 solutions = 0;
      for (std::uint64_t i = batch.first; i < end_of(batch) && !stop.stop_requested(); ++i) {
        const std::optional<Unit> unit = (*units)[first + i];
        if (unit)
          solutions += Uint128{PlainSearch(unit->position, *attacks, stop).count()} * unit->weight;
      }
      return solutions;
    };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    throw InputError("a backtrack journal is audited on the CPU only; leave out cuda and devices");
  }

 private:
  std::shared_ptr<const Units> units_;
  std::shared_ptr<const AttackTable> attacks_;
  UnitRange range_;
};

}  // namespace

std::unique_ptr<CountEngine> make_recount(const Board& board, UnitRange units,
                                          const CountOptions& /*options*/, int /*numbering*/) {
  return std::make_unique<PlainEngine>(board, units);
}

}  // namespace nqueens::backtrack
