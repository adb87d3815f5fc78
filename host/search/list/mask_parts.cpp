// A part is a prefix of rows. How long a prefix is follows what the parts before it came to, so
// that each is worth a thread's while and its solutions fit the pipeline.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "host/search/list/parts.hpp"
#include "host/search/list/simd_fill.hpp"
#include "nqueens/detail/bits.hpp"

namespace nqueens::listing {
namespace {

using detail::bit;
using detail::kMaskBits;
using detail::Mask;

/// With fewer, vectors would be mostly empty.
constexpr int kMinRowsToFill = 3;

constexpr std::uint64_t kMaxSolutions = 1 << 14;
constexpr std::uint64_t kMaxSteps = 1 << 15;
constexpr std::uint64_t kFewSteps = 1 << 11;

struct Prefix {
  Mask columns = 0;
  Mask rising = 0;
  Mask falling = 0;
  int rows = 0;
  int spare_rows = 0;   ///< How many more must stay empty.
  int free_queens = 0;  ///< Still to place, and not fixed.
  std::array<int, kMaskBits> path{};
};

class Rules {
 public:
  Rules(const Board& board, bool left_half_only)
      : rows_(board.rows),
        first_queen_(detail::low_bits(left_half_only ? (board.columns + 1) / 2 : board.columns)) {
    std::fill_n(open_.begin(), rows_, detail::low_bits(board.columns));
    for (const auto [row, column] : board.blocked) open_[row] &= ~bit(column);
    for (const auto [row, column] : board.fixed) {
      for (int other = 0; other < rows_; ++other) {
        open_[other] &= ~detail::attacks(bit(column), std::abs(other - row));
      }
      open_[row] = bit(column);
      fixed_rows_ |= bit(row);
    }
  }

  [[nodiscard]] int rows() const { return rows_; }

  /// The prefixes that are one row longer, in order.
  template <class Visit>
  void extend(const Prefix& prefix, Visit visit) const {
    const int row = prefix.rows;
    const bool is_fixed = (fixed_rows_ & bit(row)) != 0;
    const auto with = [&](Mask queen) {
      Prefix longer = prefix;
      longer.columns |= queen;
      longer.rising = (prefix.rising | queen) << 1;
      longer.falling = (prefix.falling | queen) >> 1;
      longer.path[longer.rows++] = queen == 0 ? kNoQueen : std::countr_zero(queen);
      longer.spare_rows -= queen == 0 ? 1 : 0;
      longer.free_queens -= queen == 0 || is_fixed ? 0 : 1;
      visit(longer);
    };
    if (prefix.spare_rows > 0 && !is_fixed) with(0);
    if (prefix.free_queens == 0 && !is_fixed) return;
    for (Mask squares = squares_for(prefix); squares != 0;
         squares = detail::without_lowest(squares)) {
      with(squares & (0 - squares));
    }
  }

  /// The rows below a prefix that has no spare ones.
  [[nodiscard]] detail::Shape shape_below(const Prefix& prefix) const {
    detail::Shape shape{.rows = rows_ - prefix.rows};
    for (int row = 0; row < shape.rows; ++row) {
      shape.open[row] = open_[prefix.rows + row] &
                        ~(prefix.columns | prefix.rising << row | prefix.falling >> row);
      shape.gap[row] = 1;
    }
    shape.open[0] = squares_for(prefix);
    return shape;
  }

 private:
  [[nodiscard]] Mask squares_for(const Prefix& prefix) const {
    const Mask squares = open_[prefix.rows] & ~(prefix.columns | prefix.rising | prefix.falling);
    return prefix.columns == 0 ? squares & first_queen_ : squares;
  }

  int rows_;
  Mask first_queen_;
  Mask fixed_rows_ = 0;
  std::array<Mask, kMaskBits> open_{};
};

class PartSearch {
 public:
  PartSearch(const Rules& rules, Sink& sink, const std::stop_token& stop)
      : rules_(&rules), sink_(&sink), stop_(&stop) {}

  void list(const Prefix& prefix) {
    ++steps_;
    if (prefix.rows == rules_->rows()) {
      add(prefix.path);
    } else if (!stop_->stop_requested() && !fill_every_row(prefix)) {
      rules_->extend(prefix, [this](const Prefix& longer) { list(longer); });
    }
  }

  [[nodiscard]] bool was_large() const { return solutions_ > kMaxSolutions || steps_ > kMaxSteps; }
  [[nodiscard]] bool was_small() const {
    return solutions_ < kMaxSolutions / 32 && steps_ < kFewSteps;
  }

 private:
  /// False if the prefix must be made longer first.
  bool fill_every_row(const Prefix& prefix) {
    const int rows = rules_->rows() - prefix.rows;
    if (prefix.spare_rows > 0 || rows < kMinRowsToFill || rows > kMaxFilledRows) return false;
    const std::optional<std::size_t> widest = fill(rules_->shape_below(prefix), fillings_);
    steps_ += widest.value_or(kMaxSteps);
    if (!widest) return false;
    std::array<int, kMaskBits> path = prefix.path;
    for (auto [columns, last_row] : fillings_) {
      for (int row = rules_->rows() - 2; row >= prefix.rows; --row, columns >>= kColumnBits) {
        path[row] = static_cast<int>(columns % kMaskBits);
      }
      add_each(path, last_row);
    }
    return true;
  }

  void add_each(std::array<int, kMaskBits>& path, Mask last_row) {
    for (; last_row != 0; last_row = detail::without_lowest(last_row)) {
      path[rules_->rows() - 1] = std::countr_zero(last_row);
      add(path);
    }
  }

  void add(const std::array<int, kMaskBits>& path) {
    sink_->add(std::span(path).first(rules_->rows()));
    ++solutions_;
  }

  const Rules* rules_;
  Sink* sink_;
  const std::stop_token* stop_;
  std::vector<Filling> fillings_;
  std::uint64_t solutions_ = 0;
  std::uint64_t steps_ = 0;
};

class Prefixes {
 public:
  Prefixes(const Board& board, bool left_half_only) : rules_(board, left_half_only) {
    const int queens = board.queens_wanted();
    if (queens > board.rows || queens > board.columns) return;
    waiting_.push_back({{.spare_rows = board.rows - queens,
                         .free_queens = queens - static_cast<int>(board.fixed.size())},
                        1});
  }

  std::optional<Part> next() {
    const int queens = queens_in_a_part_;
    while (!waiting_.empty()) {
      const auto [prefix, share] = waiting_.back();
      waiting_.pop_back();
      if (prefix.free_queens <= queens) return part_for(prefix, queens, share);
      const auto first = static_cast<std::ptrdiff_t>(waiting_.size());
      rules_.extend(prefix, [this](const Prefix& longer) { waiting_.push_back({longer, 0}); });
      const std::span children = std::span(waiting_).subspan(first);
      std::ranges::reverse(children);
      for (Waiting& child : children) child.share = share / static_cast<double>(children.size());
      if (children.empty()) share_begun_ += share;
    }
    return std::nullopt;
  }

 private:
  struct Waiting {
    Prefix prefix;
    double share;
  };

  Part part_for(const Prefix& prefix, int queens, double share) {
    share_begun_ += share;
    const auto list = [this, prefix, queens](Sink& sink, const std::stop_token& stop) {
      PartSearch search(rules_, sink, stop);
      search.list(prefix);
      if (search.was_large()) queens_in_a_part_ = std::max(1, queens - 1);
      if (search.was_small()) queens_in_a_part_ = std::min(kMaxFilledRows, queens + 1);
    };
    return {list, share_begun_ - share};
  }

  Rules rules_;
  std::vector<Waiting> waiting_;  ///< The next is last.
  std::atomic<int> queens_in_a_part_ = 1;
  double share_begun_ = 0;
};

}  // namespace

Parts mask_parts(const Board& board, bool left_half_only) {
  return
      [prefixes = std::make_shared<Prefixes>(board, left_half_only)] { return prefixes->next(); };
}

}  // namespace nqueens::listing
