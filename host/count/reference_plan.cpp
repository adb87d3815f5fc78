// A unit of the reference engine is a column for the first row's queen.
#include "host/count/plan.hpp"
#include "host/count/reference.hpp"
#include "host/machine/gpus.hpp"
#include "host/machine/resources.hpp"
#include "host/schedule/scramble.hpp"
#include "nqueens/errors.hpp"

namespace nqueens {

Plan plan_reference(int size, const CountOptions& options) {
  if (insists_on_gpus(options.resources)) {
    throw InputError(
        "the reference engine runs on the CPU only; for cuda choose backtrack or auto");
  }
  const auto units = static_cast<std::uint64_t>(size);
  const auto count_batch = [size, column = Scramble(units)](Stretch batch,
                                                            const std::stop_token& stop) {
    Uint128 solutions = 0;
    for (std::uint64_t unit = batch.first; unit < batch.end(); ++unit) {
      reference::Board board(size, reference::kEmpty);
      board[0] = static_cast<int>(column(unit));
      solutions += reference::count_completions(board, stop);
    }
    return solutions;
  };
  return {Engine::reference, Backend::cpu, units,
          cpu_workers(threads_for(units, options.resources), count_batch)};
}

}  // namespace nqueens
