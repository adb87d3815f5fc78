#include <optional>
#include <string>
#include <utility>

#include "host/apps/mpi/ranks.hpp"
#include "host/board/board_text.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::mpi {

Board broadcast_board(Communicator& communicator, const std::function<Board()>& read) {
  std::string text;
  try {
    if (communicator.rank() == kCoordinatorRank) text = to_text(read());
  } catch (...) {
    static_cast<void>(communicator.broadcast({}));  // An empty text tells the others.
    throw;
  }
  std::optional<Board> board = board_from_text(communicator.broadcast(std::move(text)));
  if (!board) throw InputError("rank 0 could not read the board");
  return *std::move(board);
}

}  // namespace nqueens::mpi
