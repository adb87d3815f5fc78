#include "host/search/solve/local_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "host/board/rules.hpp"
#include "host/support/huge_pages.hpp"
#include "host/system/memory.hpp"
#include "nqueens/uint128.hpp"

namespace nqueens {
namespace {

/// Random reads are prefetched this far ahead, so that many are in flight at once.
constexpr std::size_t kLookAhead = 32;

/// A board with more rows is placed in bulk, in blocks of `kBulkRows`.
constexpr int kMaxCachedRows = 1 << 24;
constexpr int kBulkRows = 1 << 20;

constexpr int kStepsPerReport = 1 << 16;

/// On an empty board even the last rows find a safe square in about fifteen tries.
constexpr std::size_t kMaxTriesPerRow = 256;

/// A swap places a queen about once in two hundred trials.
constexpr int kMaxSwapsPerQueen = 4000;

std::uint64_t diagonals_of(const Board& board) {
  return 2 * (static_cast<std::uint64_t>(board.rows) + board.columns);
}

const Board* require_memory_for(const Board& board) {
  const double empty_rows = board.rows - board.queens_wanted();
  require_memory((sizeof(int) * (empty_rows + board.rows + board.columns)) +
                     (static_cast<double>(diagonals_of(board)) / 8),
                 fmt::format("a local search of {}", describe(board)));
  return &board;
}

/// Keeps only the `count` entries that start at `first`, which may wrap round the end.
void keep_ring_range(std::vector<int>& ring, std::size_t first, std::size_t count) {
  if (first + count > ring.size()) {
    // Close the gap first, since rotating a whole ring of a billion entries takes seconds.
    const auto wrapped = static_cast<std::ptrdiff_t>(first + count - ring.size());
    ring.erase(ring.begin() + wrapped, ring.begin() + static_cast<std::ptrdiff_t>(first));
    std::ranges::rotate(ring, ring.begin() + wrapped);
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
    : board_(require_memory_for(board)),
      piece_(piece_of(board.rules)),
      random_(seed),
      diagonals_(diagonals_of(board)) {
  reserve_huge(column_of_, board.rows);
  reserve_huge(pool_, board.columns);
  empty_rows_.reserve(board.rows - board.queens_wanted());
}

bool LocalSearch::attempt(const ProgressCallback& on_progress) {
  const bool in_bulk = board_->rows > kMaxCachedRows && board_->queens_wanted() == board_->rows;
  if (!start_afresh(on_progress) || (in_bulk && !place_in_bulk(on_progress)) ||
      !place_greedily(on_progress))
    return false;
  // A fresh start costs more on a larger board, so a larger board gets more swaps first.
  const int max_failures =
      std::min(kMaxSwapsPerQueen, 20 * std::min(board_->rows, 1000)) + (board_->rows / 8);
  for (int failures = 0; missing_ > 0; ++failures) {
    if (failures == max_failures) return false;
    if (failures % kStepsPerReport == 0 && !on_progress(board_->rows)) return false;
    const int before = missing_;
    try_swap();
    if (missing_ < before) failures = 0;
  }
  return true;
}

/// Resets the search. The arrays may take gigabytes, so they grow a block at a time, with a check
/// for a stop in between.
bool LocalSearch::start_afresh(const ProgressCallback& on_progress) {
  std::vector<bool> is_fixed(board_->fixed.empty() ? 0 : board_->columns);
  for (const Square queen : board_->fixed) is_fixed[queen.column] = true;
  pool_.clear();
  for (int first = 0; first < board_->columns; first += kStepsPerReport) {
    const std::size_t shuffled = pool_.size();
    const int end = std::min(board_->columns, first + kStepsPerReport);
    for (int column = first; column < end; ++column) {
      if (is_fixed.empty() || !is_fixed[column]) pool_.push_back(column);
    }
    if (!shuffle_pool(shuffled, on_progress)) return false;
  }

  if (!column_of_.empty()) diagonals_ = BitArray(diagonals_of(*board_));
  column_of_.clear();
  for (int first = 0; first < board_->rows; first += kStepsPerReport) {
    if (!on_progress(0)) return false;
    column_of_.resize(std::min(board_->rows, first + kStepsPerReport), kNoQueen);
  }
  for (const auto [row, column] : board_->fixed) place(row, column);
  empty_rows_.clear();
  missing_ = board_->queens_wanted() - static_cast<int>(board_->fixed.size());
  return true;
}

/// Extends the shuffle of the pool's first `start` entries to the whole pool.
bool LocalSearch::shuffle_pool(std::size_t start, const ProgressCallback& on_progress) {
  // A Fisher-Yates shuffle of our own, because `std::shuffle` differs between standard libraries.
  std::array<std::size_t, kLookAhead> partners{};
  for (std::size_t first = start; first < pool_.size(); first += kLookAhead) {
    if ((first - start) % kStepsPerReport == 0 && !on_progress(0)) return false;
    const std::size_t count = std::min(kLookAhead, pool_.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      partners[i] = random_below(first + i + 1);
      __builtin_prefetch(&pool_[partners[i]]);
    }
    for (std::size_t i = 0; i < count; ++i) std::swap(pool_[first + i], pool_[partners[i]]);
  }
  return true;
}

/// Offers each row of a block one column, and tests the offers in buckets of nearby columns, whose
/// diagonals lie close together in memory. The last rows seldom fit at the first try, so they are
/// left to `place_greedily`.
bool LocalSearch::place_in_bulk(const ProgressCallback& on_progress) {
  ColumnQueue queue(pool_);
  std::vector<int> waiting;
  std::vector<std::vector<Square>> offers((board_->columns / kBulkRows) + 1);
  for (int next = 0; next < board_->rows - kBulkRows;) {
    if (!on_progress(next)) return false;
    for (; waiting.size() < kBulkRows && next < board_->rows; ++next) {
      if (column_of_[next] == kNoQueen) waiting.push_back(next);
    }
    for (const int row : waiting) {
      const int column = queue.pop();
      offers[column / kBulkRows].push_back({row, column});
    }
    waiting.clear();
    for (std::vector<Square>& bucket : offers) {
      for (std::size_t i = 0; i < bucket.size(); ++i) {
        const Square ahead = bucket[std::min(i + kLookAhead, bucket.size() - 1)];
        diagonals_.prefetch(rising(ahead.row, ahead.column));
        diagonals_.prefetch(falling(ahead.row, ahead.column));
        __builtin_prefetch(&column_of_[ahead.row]);
        const auto [row, column] = bucket[i];
        if (is_safe(row, column)) {
          place(row, column);
          --missing_;
        } else {
          waiting.push_back(row);
          queue.push(column);
        }
      }
      bucket.clear();
    }
    // If hardly any offers fit, leave the rest to `place_greedily`, which can give up on a row.
    if (waiting.size() > kBulkRows - (kBulkRows / 64)) break;
  }
  queue.finish();
  return shuffle_pool(0, on_progress);
}

/// Gives each row the first safe column in the queue. Rows that get none go to `empty_rows_`.
bool LocalSearch::place_greedily(const ProgressCallback& on_progress) {
  ColumnQueue queue(pool_);
  std::size_t free_rows = board_->rows - board_->queens_wanted() + missing_;
  for (int row = 0; row < board_->rows; ++row) {
    if (row % kStepsPerReport == 0 && !on_progress(row)) return false;
    if (column_of_[row] != kNoQueen) continue;
    // With fewer queens than rows, this picks a random subset of the rows.
    const bool is_wanted = std::cmp_greater_equal(missing_, free_rows) ||
                           std::cmp_less(random_below(free_rows), missing_);
    --free_rows;
    bool is_filled = false;
    for (std::size_t tries = is_wanted ? std::min(queue.size(), kMaxTriesPerRow) : 0;
         tries > 0 && !is_filled; --tries) {
      diagonals_.prefetch(rising(row, queue.upcoming()));
      diagonals_.prefetch(falling(row, queue.upcoming()));
      const int column = queue.pop();
      is_filled = is_safe(row, column);
      if (is_filled) {
        place(row, column);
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

/// Tries a random empty row with a random free column. If that square is attacked, the row takes a
/// random queen's column instead, and that queen's row takes the free column. If only the first of
/// those moves is safe, the other row becomes the empty one, which keeps the search moving.
void LocalSearch::try_swap() {
  int& empty_row = empty_rows_[random_below(empty_rows_.size())];
  int& free_column = pool_[random_below(pool_.size())];
  if (!is_safe(empty_row, free_column)) {
    const auto other = static_cast<int>(random_below(board_->rows));
    const int column = column_of_[other];
    if (column == kNoQueen || !is_safe(empty_row, column) ||
        std::ranges::binary_search(board_->fixed, Square{other, column})) {
      return;
    }
    remove_queen(other);
    place(std::exchange(empty_row, other), column);
    if (!is_safe(other, free_column)) return;
  }
  place(empty_row, free_column);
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
  if (!piece_.has_both_diagonals) return falling(row, column);
  return diagonals_of(*board_) - 1 - (piece_.wraps ? (row + column) % board_->rows : row + column);
}

inline std::uint64_t LocalSearch::falling(int row, int column) const {
  const int diagonal = board_->rows - 1 - row + column;
  return piece_.wraps ? diagonal % board_->rows : diagonal;
}

bool LocalSearch::is_leapt_to(int row, int column) const {
  return std::ranges::any_of(kLeaps, [&](Square leap) {
    const Square other{row + leap.row, column + leap.column};
    return is_on(*board_, other) && column_of_[other.row] == other.column;
  });
}

inline bool LocalSearch::is_safe(int row, int column) const {
  const int attackers = static_cast<int>(diagonals_[rising(row, column)]) +
                        static_cast<int>(diagonals_[falling(row, column)]);
  return attackers == 0 && !(piece_.leaps && is_leapt_to(row, column)) &&
         (board_->blocked.empty() ||
          !std::ranges::binary_search(board_->blocked, Square{row, column}));
}

inline void LocalSearch::place(int row, int column) {
  column_of_[row] = column;
  diagonals_.set(rising(row, column));
  diagonals_.set(falling(row, column));
}

inline void LocalSearch::remove_queen(int row) {
  const int column = std::exchange(column_of_[row], kNoQueen);
  diagonals_.clear(rising(row, column));
  diagonals_.clear(falling(row, column));
}

}  // namespace nqueens
