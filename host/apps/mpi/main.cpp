#include <cstdio>

#include "host/apps/cli/commands.hpp"
#include "host/apps/cli/program.hpp"
#include "host/apps/mpi/ranks.hpp"

namespace nqueens::mpi {
namespace {

constexpr const char* kExamples = R"(
  mpirun -n 3 --bind-to none nqueens-mpi count 18
  srun nqueens-mpi count 26 --journal 26.journal --time-limit 23h)";

int run(int argc, char** argv) {
  Communicator post(argc, argv);
  const bool is_head = post.rank() == kHead;
  // All ranks read the same arguments, so the head speaks for them all.
  for (std::FILE* stream : {stdout, stderr}) {
    if (!is_head && std::freopen("/dev/null", "w", stream) == nullptr) std::perror("/dev/null");
  }
  const cli::Counter counter{
      .read_board = [&](const std::function<Board()>& read) { return shared_board(post, read); },
      .count = [&](const Board& board, const CountOptions& options) -> std::optional<CountResult> {
        if (is_head) return count_as_head(post, board, options);
        count_as_helper(post, board, options);
        return std::nullopt;
      }};
  const cli::Exit exit =
      cli::run({"nqueens-mpi", kExamples, {cli::count_command(counter)}}, argc, argv);
  return is_head ? static_cast<int>(exit) : 0;
}

}  // namespace
}  // namespace nqueens::mpi

int main(int argc, char** argv) { return nqueens::mpi::run(argc, argv); }
