#include <vector>

#include "host/apps/mpi/ranks.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::mpi {
namespace {

std::vector<Square> broadcast_squares(Communicator& communicator,
                                      const std::vector<Square>& at_coordinator) {
  std::vector<int> numbers;
  for (const auto [row, column] : at_coordinator) numbers.insert(numbers.end(), {row, column});
  numbers = communicator.broadcast(numbers);
  std::vector<Square> squares;
  for (std::size_t at = 0; at < numbers.size(); at += 2) {
    squares.push_back({numbers[at], numbers[at + 1]});
  }
  return squares;
}

}  // namespace

Board broadcast_board(Communicator& communicator, const std::function<Board()>& read) {
  Board board;
  try {
    if (communicator.rank() == kCoordinatorRank) board = read();
  } catch (...) {
    static_cast<void>(communicator.broadcast({}));  // An empty list tells the others.
    throw;
  }
  const std::vector<int> sizes =
      communicator.broadcast({board.rows, board.columns, board.queens_wanted()});
  if (sizes.empty()) throw InputError("rank 0 could not read the board");
  return {sizes[0], sizes[1], sizes[2], broadcast_squares(communicator, board.fixed),
          broadcast_squares(communicator, board.blocked)};
}

}  // namespace nqueens::mpi
