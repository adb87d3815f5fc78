// A count over MPI. The head runs it as the plain program does, journal and all, and the other
// ranks' workers pull from its scheduler.
#pragma once

#include "host/mpi/post.hpp"
#include "nqueens/count.hpp"

namespace nqueens::mpi {

[[nodiscard]] CountResult count_as_head(Post& post, int n, const CountOptions& options);

/// Its notes and errors go to the head.
void count_as_helper(Post& post, int n, CountOptions options);

/// With this rank's share of the node's GPUs, cores and memory.
[[nodiscard]] CountOptions own_share(const Post& post, CountOptions options);

}  // namespace nqueens::mpi
