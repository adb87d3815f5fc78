#include "host/search/solve/local_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <utility>

#include "host/board/rules.hpp"
#include "host/support/huge_pages.hpp"
#include "host/system/memory.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens {
namespace {

/// Random reads are asked for this far ahead, so that many are in flight at once.
constexpr std::size_t kLookAhead = 32;

constexpr int kMaxCachedRows = 1 << 24;
constexpr int kBulkRows = 1 << 20;

constexpr int kStepsBetweenPaces = 1 << 16;

/// On an empty board even the last rows find a safe square in about fifteen tries.
constexpr std::size_t kMaxTriesForARow = 256;

/// A swap places a queen about once in two hundred trials.
constexpr int kMaxTrialsForAQueen = 4000;

std::uint64_t diagonals_of(const Board& board) {
  return 2 * (static_cast<std::uint64_t>(board.rows) + board.columns);
}

const Board* with_room(const Board& board) {
  const double empty_rows = board.rows - board.queens_wanted();
  require_memory((sizeof(int) * (empty_rows + board.rows + board.columns)) +
                     (static_cast<double>(diagonals_of(board)) / 8),
                 fmt::format("a local search of {}", describe(board)));
  return &board;
}

/// Keeps only the `count` entries that start at `first`, which may wrap round the end.
void keep_ring_range(std::vector<int>& ring, std::size_t first, std::size_t count) {
  if (first + count > ring.size()) {
    std::ranges::rotate(ring, ring.begin() + static_cast<std::ptrdiff_t>(first));
  } else {
    std::shift_left(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(first + count),
                    static_cast<std::ptrdiff_t>(first));
  }
  ring.resize(count);
}

/// Uses a vector of columns, in place, as a ring queue that starts full. A column is taken from the
/// front, and goes to the back if it does not fit.
class ColumnQueue {
 public:
  explicit ColumnQueue(std::vector<int>& columns)
      : columns_(&columns),
        ring_(columns),
        size_(ring_.size()),
        ahead_(std::min(kLookAhead, ring_.size() / 2)) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  /// A column a little behind the front, for prefetching. In a short queue it may be stale.
  [[nodiscard]] int upcoming() const { return ring_[ahead_]; }

  int pop() {
    --size_;
    ahead_ = after(ahead_);
    return ring_[std::exchange(front_, after(front_))];
  }

  void push(int column) {
    ++size_;
    ring_[std::exchange(back_, after(back_))] = column;
  }

  /// Leaves the vector with just the queued columns, in order. The queue must not be used again.
  void finish() { keep_ring_range(*columns_, front_, size_); }

 private:
  [[nodiscard]] std::size_t after(std::size_t at) const {
    return at + 1 == ring_.size() ? 0 : at + 1;
  }

  std::vector<int>* columns_;
  std::span<int> ring_;
  std::size_t size_;
  std::size_t ahead_;
  std::size_t front_ = 0;
  std::size_t back_ = 0;
};

}  // namespace

LocalSearch::LocalSearch(const Board& board, std::uint64_t seed)
    : board_(with_room(board)), random_(seed), diagonals_(diagonals_of(board)) {
  reserve_huge(column_of_, board.rows);
  reserve_huge(pool_, board.columns);
  empty_rows_.reserve(board.rows - board.queens_wanted());
}

bool LocalSearch::attempt(const Pace& pace) {
  clear();
  const bool in_bulk = board_->rows > kMaxCachedRows && board_->queens_wanted() == board_->rows;
  if (!shuffle_pool(pace) || (in_bulk && !deal_in_bulk(pace)) || !deal(pace)) return false;
  // A fresh start costs more the larger the board is.
  const int patience =
      std::min(kMaxTrialsForAQueen, 20 * std::min(board_->rows, 1000)) + (board_->rows / 8);
  for (int in_vain = 0; missing_ > 0; ++in_vain) {
    if (in_vain == patience) return false;
    if (in_vain % kStepsBetweenPaces == 0 && !pace(board_->rows)) return false;
    const int before = missing_;
    try_a_swap();
    if (missing_ < before) in_vain = 0;
  }
  return true;
}

void LocalSearch::clear() {
  if (!column_of_.empty()) diagonals_ = BitArray(diagonals_of(*board_));
  column_of_.assign(board_->rows, kNoQueen);
  pool_.resize(board_->columns);
  std::iota(pool_.begin(), pool_.end(), 0);
  for (const auto [row, column] : board_->fixed) {
    put(row, column);
    pool_[column] = kNoQueen;
  }
  if (!board_->fixed.empty()) std::erase(pool_, kNoQueen);
  empty_rows_.clear();
  missing_ = board_->queens_wanted() - static_cast<int>(board_->fixed.size());
}

bool LocalSearch::shuffle_pool(const Pace& pace) {
  // The standard library's own shuffles differ between compilers.
  std::array<std::size_t, kLookAhead> partners{};
  for (std::size_t first = 0; first < pool_.size(); first += kLookAhead) {
    if (first % kStepsBetweenPaces == 0 && !pace(0)) return false;
    const std::size_t count = std::min(kLookAhead, pool_.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      partners[i] = random_below(first + i + 1);
      __builtin_prefetch(&pool_[partners[i]]);
    }
    for (std::size_t i = 0; i < count; ++i) std::swap(pool_[first + i], pool_[partners[i]]);
  }
  return true;
}

/// Offers a block of rows a column each, and tries the offers in order of column. Their diagonals
/// then lie close together. It leaves the last rows, which seldom fit at once, to `deal`.
bool LocalSearch::deal_in_bulk(const Pace& pace) {
  ColumnQueue queue(pool_);
  std::vector<int> waiting;
  std::vector<std::vector<Square>> offers((board_->columns / kBulkRows) + 1);
  for (int next = 0; next < board_->rows - kBulkRows;) {
    if (!pace(next)) return false;
    for (; waiting.size() < kBulkRows && next < board_->rows; ++next) {
      if (column_of_[next] == kNoQueen) waiting.push_back(next);
    }
    for (const int row : waiting) {
      const int column = queue.pop();
      offers[column / kBulkRows].push_back({row, column});
    }
    waiting.clear();
    for (std::vector<Square>& near : offers) {
      for (std::size_t i = 0; i < near.size(); ++i) {
        const Square ahead = near[std::min(i + kLookAhead, near.size() - 1)];
        diagonals_.prefetch(rising(ahead.row, ahead.column));
        diagonals_.prefetch(falling(ahead.row, ahead.column));
        __builtin_prefetch(&column_of_[ahead.row]);
        const auto [row, column] = near[i];
        if (is_safe(row, column)) {
          put(row, column);
          --missing_;
        } else {
          waiting.push_back(row);
          queue.push(column);
        }
      }
      near.clear();
    }
    // Where hardly any fit, `deal` gives up on a row and this would not.
    if (waiting.size() > kBulkRows - (kBulkRows / 64)) break;
  }
  queue.finish();
  return shuffle_pool(pace);
}

bool LocalSearch::deal(const Pace& pace) {
  ColumnQueue queue(pool_);
  std::size_t free_rows = board_->rows - board_->queens_wanted() + missing_;
  for (int row = 0; row < board_->rows; ++row) {
    if (row % kStepsBetweenPaces == 0 && !pace(row)) return false;
    if (column_of_[row] != kNoQueen) continue;
    const bool is_wanted = std::cmp_greater_equal(missing_, free_rows) ||
                           std::cmp_less(random_below(free_rows), missing_);
    --free_rows;
    bool is_filled = false;
    for (std::size_t tries = is_wanted ? std::min(queue.size(), kMaxTriesForARow) : 0;
         tries > 0 && !is_filled; --tries) {
      diagonals_.prefetch(rising(row, queue.upcoming()));
      diagonals_.prefetch(falling(row, queue.upcoming()));
      const int column = queue.pop();
      is_filled = is_safe(row, column);
      if (is_filled) {
        put(row, column);
      } else {
        queue.push(column);
      }
    }
    if (is_filled) {
      --missing_;
    } else {
      empty_rows_.push_back(row);
    }
  }
  queue.finish();
  return true;
}

/// An empty row takes the column of a random queen, and that queen a column from the pool. If only
/// the first is safe, the other row becomes the empty one, which keeps the search moving.
void LocalSearch::try_a_swap() {
  int& empty_row = empty_rows_[random_below(empty_rows_.size())];
  int& free_column = pool_[random_below(pool_.size())];
  if (!is_safe(empty_row, free_column)) {
    const auto other = static_cast<int>(random_below(board_->rows));
    const int column = column_of_[other];
    if (column == kNoQueen || !is_safe(empty_row, column) ||
        std::ranges::binary_search(board_->fixed, Square{other, column})) {
      return;
    }
    lift(other);
    put(std::exchange(empty_row, other), column);
    if (!is_safe(other, free_column)) return;
  }
  put(empty_row, free_column);
  --missing_;
  empty_row = empty_rows_.back();
  empty_rows_.pop_back();
  free_column = pool_.back();
  pool_.pop_back();
}

inline std::size_t LocalSearch::random_below(std::size_t bound) {
  return static_cast<std::size_t>(Uint128{random_()} * bound >> 64);
}

inline std::uint64_t LocalSearch::rising(int row, int column) const {
  return diagonals_of(*board_) - 1 - row - column;
}

inline std::uint64_t LocalSearch::falling(int row, int column) const {
  return static_cast<std::uint64_t>(board_->rows - 1 - row) + column;
}

inline bool LocalSearch::is_safe(int row, int column) const {
  const int attackers = static_cast<int>(diagonals_[rising(row, column)]) +
                        static_cast<int>(diagonals_[falling(row, column)]);
  return attackers == 0 && (board_->blocked.empty() ||
                            !std::ranges::binary_search(board_->blocked, Square{row, column}));
}

inline void LocalSearch::put(int row, int column) {
  column_of_[row] = column;
  diagonals_.set(rising(row, column));
  diagonals_.set(falling(row, column));
}

inline void LocalSearch::lift(int row) {
  const int column = std::exchange(column_of_[row], kNoQueen);
  diagonals_.clear(rising(row, column));
  diagonals_.clear(falling(row, column));
}

}  // namespace nqueens
