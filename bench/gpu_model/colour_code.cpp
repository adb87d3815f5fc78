// Finds the colour kernel's steps in its machine code by these landmarks. The three barriers divide
// it into the set-up, the first search, the weighting and the second search. In a search, each
// stage pops its stack once, with a multiplication by -8, and the stages appear in order from the
// top row down.
#include "bench/gpu_model/colour_code.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <vector>

#include "bench/gpu_model/paths.hpp"
#include "cuda/colour/steps.hpp"

namespace gpu_model {
namespace {

using namespace nqueens::cuda::colour;  // NOLINT(google-build-using-namespace)

void expect(bool holds) {
  if (!holds) throw std::runtime_error("the colour kernel's code is not as the model expects");
}

std::vector<Code> split_at_barriers(const Code& kernel) {
  std::vector<Code> parts(1);
  for (const Instruction& instruction : kernel) {
    if (instruction.opcode == "BAR") parts.emplace_back();
    parts.back().push_back(instruction);
  }
  return parts;
}

class CostReader {
 public:
  explicit CostReader(const Code& kernel) : rest_(kernel) {
    const std::vector<Code> parts = split_at_barriers(kernel);
    expect(parts.size() == 4);
    const std::vector<Code> clearing = innermost_loops(parts[0]);
    expect(clearing.size() == 1);
    costs_.clear = take(clearing.front());
    read_search(parts[1], kCountStep);
    read_weighting(parts[2]);
    read_search(parts[3], kReadStep);
    std::erase_if(rest_, [](const Instruction& padding) { return padding.opcode == "NOP"; });
    costs_.rest = cost_of(rest_);
  }

  [[nodiscard]] const ColourCosts& costs() const { return costs_; }

 private:
  /// Returns the cost of the code, and removes it from the instructions not yet accounted for.
  Cost take(const Code& code) {
    rest_ = without(rest_, code);
    return cost_of(code);
  }

  /// The upper stages appear in both searches. Keep the more expensive of the two copies.
  void charge(int step, const Cost& cost) {
    if (cost.issue > costs_.steps[step].issue) costs_.steps[step] = cost;
  }

  void read_search(const Code& search, int last_step) {
    std::vector<std::uint32_t> pops;
    for (const Instruction& each : search) {
      if (each.opcode == "IMAD" && each.operands.find(", -0x8,") != std::string::npos) {
        pops.push_back(each.address);
      }
    }
    expect(pops.size() == kStackedRows - 1);

    // The loop that reads prefixes has the last global load before the stages. All of its branches
    // are charged.
    const auto load = std::ranges::find_if(
        std::make_reverse_iterator(std::ranges::find(search, pops.front(), &Instruction::address)),
        search.rend(), [](const Instruction& each) { return each.opcode == "LDG"; });
    expect(load != search.rend());
    charge(kPrefixStep, take(loop_around(search, load->address)));

    std::uint32_t above = load->address;
    for (int row = kStackedRows; row >= 2; --row) {
      const std::uint32_t pop = pops[kStackedRows - row];
      const Cost step = take(shortest_path(search, pop, pop));
      const Cost step_above = cost_of(shortest_path(search, above, above));

      expect(row == 2 || step.multiply <= step_above.multiply);
      charge(row == 2 ? last_step : kRowStep + row, step);
      // The extra cost of going up a stage and back, beyond one step of each stage.
      charge(kFillStep + row, take(shortest_path(search, pop, above)) +
                                  take(shortest_path(search, above, pop)) +
                                  ((step + step_above) * -1));
      above = pop;
    }
  }

  void read_weighting(const Code& weighting) {
    const std::vector<Code> orbits = innermost_loops(weighting);
    expect(!orbits.empty());
    Code loop = loop_around(weighting, orbits.front().front().address, orbits.front().size());
    for (const Code& orbit : orbits) loop = without(loop, orbit);
    costs_.steps[kWeighStep] = take(loop);
    constexpr int kQuarterTurns = 4;
    for (const Code& orbit : orbits) costs_.tie = costs_.tie + (take(orbit) * kQuarterTurns);
  }

  Code rest_;  ///< The instructions that no step has been charged for yet.
  ColourCosts costs_;
};

}  // namespace

ColourCosts read_colour_costs(const Code& kernel) { return CostReader(kernel).costs(); }

}  // namespace gpu_model
