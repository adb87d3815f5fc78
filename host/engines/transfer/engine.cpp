// Goes along the board a column at a time. All that the columns so far mean for the rest is a
// state: the rows that have a queen, and the squares of the next column that each kind of diagonal
// attacks. So it keeps only the number of placements that lead to each state.
//
//   . Q | . .     rows 0 and 2 are taken
//   . . | x .     the falling diagonal from row 0 reaches row 1
//   Q . | . .     the rising diagonal from row 2 reaches row 0
//
// The whole board is one unit. Its count is below 10000^8, which fits 128 bits.
#include "host/engines/transfer/engine.hpp"

#include <array>
#include <bit>
#include <unordered_map>
#include <utility>
#include <vector>

#include "host/board/symmetry.hpp"
#include "nqueens/detail/bits.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::transfer {
namespace {

using detail::bit;
using detail::Mask;

/// A column's choices are one bit for each row, and this one for having no queen.
constexpr int kNoQueenChoice = kMaxNarrowSide;

struct State {
  Mask rows = 0;
  Mask rising = 0;
  Mask falling = 0;
};

/// Numbers the states as they are first reached, and remembers where each choice leads.
class StateGraph {
 public:
  StateGraph(int rows, int queens) : all_rows_(detail::low_bits(rows)), queens_(queens) {
    index_of({});
  }

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] Mask choices(std::size_t state) const { return nodes_[state].choices; }
  [[nodiscard]] bool is_solution(std::size_t state) const {
    return std::popcount(nodes_[state].state.rows) == queens_;
  }

  std::uint32_t next(std::size_t from, int choice) {
    if (nodes_[from].next[choice] == kUnknown) {
      const State state = nodes_[from].state;
      const Mask queen = choice == kNoQueenChoice ? 0 : bit(choice);
      const std::uint32_t to = index_of({state.rows | queen, (state.rising | queen) >> 1,
                                         (state.falling | queen) << 1 & all_rows_});
      nodes_[from].next[choice] = to;
    }
    return nodes_[from].next[choice];
  }

 private:
  static constexpr std::uint32_t kUnknown = ~std::uint32_t{0};

  struct Node {
    State state;
    Mask choices = 0;
    std::array<std::uint32_t, kNoQueenChoice + 1> next{};
  };

  std::uint32_t index_of(State state) {
    const Mask key =
        (state.rows << kMaxNarrowSide | state.rising) << kMaxNarrowSide | state.falling;
    const auto [found, is_new] = indices_.try_emplace(key, static_cast<std::uint32_t>(size()));
    if (is_new) {
      const Mask open = all_rows_ & ~(state.rows | state.rising | state.falling);
      const bool needs_queens = std::popcount(state.rows) < queens_;
      nodes_.push_back({state, (needs_queens ? open : 0) | bit(kNoQueenChoice)});
      nodes_.back().next.fill(kUnknown);
    }
    return found->second;
  }

  Mask all_rows_;
  int queens_;
  std::vector<Node> nodes_;
  std::unordered_map<Mask, std::uint32_t> indices_;
};

/// The board must have no more rows than columns.
Uint128 count_by_columns(const Board& board, const std::stop_token& stop) {
  std::vector<Mask> allowed(board.columns, ~Mask{0});
  for (const auto [row, column] : board.blocked) allowed[column] &= ~bit(row);
  for (const auto [row, column] : board.fixed) allowed[column] = bit(row);

  StateGraph graph(board.rows, board.queens_wanted());
  std::vector<Uint128> ways{1};
  std::vector<Uint128> next_ways;
  for (const Mask column : allowed) {
    if (stop.stop_requested()) return 0;
    next_ways.assign(graph.size(), 0);
    for (std::size_t state = 0; state < ways.size(); ++state) {
      if (ways[state] == 0) continue;
      for (Mask left = graph.choices(state) & column; left != 0;
           left = detail::without_lowest(left)) {
        const std::uint32_t next = graph.next(state, std::countr_zero(left));
        if (next >= next_ways.size()) next_ways.resize(next + 1);
        next_ways[next] += ways[state];
      }
    }
    ways.swap(next_ways);
  }
  Uint128 solutions = 0;
  for (std::size_t state = 0; state < ways.size(); ++state) {
    if (graph.is_solution(state)) solutions += ways[state];
  }
  return solutions;
}

class TransferEngine final : public CountEngine {
 public:
  explicit TransferEngine(const Board& board)
      : board_(board.rows > board.columns ? transposed(board) : board) {}

  [[nodiscard]] Engine engine() const override { return Engine::transfer; }
  [[nodiscard]] std::uint64_t units() const override { return 1; }
  [[nodiscard]] GpuBenefit gpu_benefit() const override { return GpuBenefit::none; }

  [[nodiscard]] CountBatch cpu_counter(int /*threads*/) const override {
    return [board = board_](UnitRange /*the_only_unit*/, const std::stop_token& stop) {
      return count_by_columns(board, stop);
    };
  }

  [[nodiscard]] Workers gpu_workers() const override {
    throw InputError("the transfer engine runs on the CPU only; leave out cuda and devices");
  }

 private:
  Board board_;
};

}  // namespace

std::unique_ptr<CountEngine> make_engine(const Board& board, const CountOptions& /*options*/) {
  return std::make_unique<TransferEngine>(board);
}

}  // namespace nqueens::transfer
