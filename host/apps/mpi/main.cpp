// `nqueens-mpi`: the `count` command, run across MPI ranks.
#include <cstdio>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/program.hpp"
#include "host/apps/mpi/ranks.hpp"

namespace nqueens::mpi {
namespace {

constexpr const char* kExamples = R"(
  mpirun -n 3 --bind-to none nqueens-mpi count 18
  srun --mpi=pmix nqueens-mpi count 26 --journal 26.journal --time-limit 23h)";

int run(int argc, char** argv) {
  cli::reserve_standard_descriptors();
  Communicator communicator(argc, argv);
  const bool is_coordinator = communicator.rank() == kCoordinatorRank;
  // All ranks parse the same arguments and would print the same messages, so only rank 0 prints.
  for (std::FILE* stream : {stdout, stderr}) {
    if (!is_coordinator && std::freopen("/dev/null", "w", stream) == nullptr)
      std::perror("/dev/null");
  }
  const cli::CountHooks hooks{
      .read_board =
          [&](const std::function<Board()>& read) {
            communicator.require_one_world();
            return broadcast_board(communicator, read);
          },
      .count = [&](const Board& board, const CountOptions& options) -> std::optional<CountResult> {
        if (is_coordinator) return count_as_coordinator(communicator, board, options);
        count_as_worker_rank(communicator, board, options);
        return std::nullopt;
      },
      .takes_ranges = false};
  const cli::Exit exit =
      cli::run({"nqueens-mpi", kExamples, {cli::count_command(hooks)}}, argc, argv);
  return is_coordinator ? static_cast<int>(exit) : 0;
}

}  // namespace
}  // namespace nqueens::mpi

int main(int argc, char** argv) { return nqueens::mpi::run(argc, argv); }
