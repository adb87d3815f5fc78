// A count over MPI. The head runs it as the plain program does, journal and all, and the other
// ranks' workers pull from its scheduler.
#pragma once

#include <functional>

#include "host/apps/mpi/communicator.hpp"
#include "nqueens/count.hpp"

namespace nqueens::mpi {

/// The head reads it for all, since other nodes may lack the file or have another version of it.
/// If that fails, every rank throws.
[[nodiscard]] Board shared_board(Communicator& post, const std::function<Board()>& read);

[[nodiscard]] CountResult count_as_head(Communicator& post, const Board& board,
                                        const CountOptions& options);

/// Its notes and errors go to the head.
void count_as_helper(Communicator& post, const Board& board, CountOptions options);

/// With this rank's share of the node's GPUs, cores and memory.
[[nodiscard]] CountOptions own_share(const Communicator& post, const Board& board,
                                     CountOptions options);

}  // namespace nqueens::mpi
