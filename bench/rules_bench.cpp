// Times counts under other rules against the textbook program, on one thread.
#include <fmt/format.h>

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "bench/medians.hpp"
#include "bench/textbook.hpp"
#include "host/board/rules.hpp"
#include "host/support/simd.hpp"
#include "nqueens/nqueens.hpp"

namespace bench {
namespace {

void run(const std::vector<std::string>& /*arguments*/) {
  using enum nqueens::RuleSet;
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const auto& [rules, size] :
       {std::pair{superqueen, 18}, {semiqueen, 14}, {toroidal_semiqueen, 15}, {toroidal, 19}}) {
    const nqueens::Board board{size, size, size, {}, {}, rules};
    const std::string slow = describe(board) + ", textbook";
    add_job(slow, [board] { static_cast<void>(textbook_count(board.rows, board.rules)); });
    for (const nqueens::SimdTarget& target : nqueens::runnable_simd_targets()) {
      pairs.emplace_back(slow, describe(board) + ", " + target.name);
      add_job(pairs.back().second, [board, target] {
        const nqueens::ForcedSimdTarget forced(target);
        static_cast<void>(count(board, {.resources = {nqueens::Backend::cpu, 1}}));
      });
    }
  }
  const Medians medians = run_jobs();
  fmt::print("\nTimes faster than the textbook\n");
  for (const auto& [slow, fast] : pairs) print_ratio(medians, fast, slow, fast);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_program(argc, argv, bench::run); }
