#include <vector>

#include "host/apps/mpi/ranks.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::mpi {
namespace {

std::vector<Square> shared_squares(Communicator& post, const std::vector<Square>& at_head) {
  std::vector<int> numbers;
  for (const auto [row, column] : at_head) numbers.insert(numbers.end(), {row, column});
  numbers = post.broadcast(numbers);
  std::vector<Square> squares;
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    squares.push_back({numbers[at], numbers[at + 1]});
  }
  return squares;
}

}  // namespace

Board shared_board(Communicator& post, const std::function<Board()>& read) {
  Board board;
  try {
    if (post.rank() == kHead) board = read();
  } catch (...) {
    static_cast<void>(post.broadcast({}));
    throw;
  }
  const std::vector<int> sizes = post.broadcast({board.rows, board.columns, board.queens_wanted()});
  if (sizes.empty()) throw InputError("rank 0 could not read the board");
  return {sizes[0], sizes[1], sizes[2], shared_squares(post, board.fixed),
          shared_squares(post, board.blocked)};
}

}  // namespace nqueens::mpi
