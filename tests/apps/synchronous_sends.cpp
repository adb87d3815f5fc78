// Preloaded into nqueens-mpi, this makes every send wait for its receiver, as the MPI standard
// allows. The pause makes two ranks likely to send to each other at the same time.
#include <mpi.h>

#include <chrono>
#include <thread>

namespace {

void pause_briefly() { std::this_thread::sleep_for(std::chrono::milliseconds(2)); }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
int MPI_Send(const void* bytes, int size, MPI_Datatype type, int to, int tag, MPI_Comm ranks) {
  pause_briefly();
  return PMPI_Ssend(bytes, size, type, to, tag, ranks);
}

int MPI_Isend(const void* bytes, int size, MPI_Datatype type, int to, int tag, MPI_Comm ranks,
              MPI_Request* request) {
  pause_briefly();
  return PMPI_Issend(bytes, size, type, to, tag, ranks, request);
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
