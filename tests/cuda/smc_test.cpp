#include <gtest/gtest.h>

#include "cuda/runtime/devices.hpp"
#include "cuda/smc/gpu_populations.hpp"
#include "host/board/rules.hpp"
#include "host/smc/run.hpp"

namespace nqueens {
namespace {

TEST(SmcOnGpu, GivesExactlyTheWeightsOfTheCpu) {
  if (const GpuList visible = cuda::visible_gpus(); visible.gpus.empty())
    GTEST_SKIP() << visible.why_none;
  // The last is too long for shared memory.
  for (const Board& board :
       {Board::square(6), Board::square(30), Board::square(70),
        Board{20, 20, 20, {{2, 3}}, {{0, 0}}}, Board{25, 14, 9}, Board{6, 3000}}) {
    const smc::Plan plan(checked(board), {});
    smc::Guide guide = plan.guide();
    guide.roots = 3;
    const std::vector<smc::Weight> weights = cuda::make_smc_populations(0, guide)->run(7, 100, 9);
    smc::CpuPopulations cpu(guide);
    for (std::size_t i = 0; i < weights.size(); ++i)
      EXPECT_EQ(weights[i], cpu.run(7, 100 + i)) << describe(board);
    EXPECT_TRUE(std::ranges::any_of(weights,
                                    [](const smc::Weight& weight) { return weight.mantissa > 0; }));
  }
}

}  // namespace
}  // namespace nqueens
