// The colour-model program. It models the colour kernels as the cost of each compiled step times
// the number of steps that the emulator counts. docs/internals/cost-model.md has the method.
// Nothing here is measured on a GPU.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "bench/gpu_model/colour_work.hpp"
#include "bench/gpu_model/command_line.hpp"
#include "bench/gpu_model/queueing.hpp"
#include "host/board/rules.hpp"
#include "host/engines/colour/engine.hpp"
#include "host/support/numbers.hpp"

namespace gpu_model {
namespace {

struct ColourOptions {
  std::vector<int> sizes{22, 24, 26, 27, 28, 29, 30};
  std::vector<int> warps{0};
  std::uint64_t units = 12'000;
  int searches = 48;
};

struct ColourKernels {
  Card card;
  std::map<nqueens::colour::LeafAction, ColourCosts> costs{};
  int registers = 0;
};

/// Totals, scaled up to a whole count.
struct ColourTotals {
  CostParts parts;
  double cycles = 0;
  double squared_cycles = 0;  ///< Summed over the searches.
  double steps = 0;
  double working_steps = 0;
  double steps_waited = 0;
  int resident_warps = 0;
  int block_warps = 0;

  /// Adds a search `times` over, with `warps` resident.
  void add(const CostParts& search, const emulator::Activity& activity, int warps, double times) {
    Cost all;
    for (const auto& [name, cost] : search) {
      parts[name] = parts[name] + (cost * times);
      all = all + (cost * times);
    }
    double made = 0;
    for (const emulator::StepCounts& counts : activity.lane_steps) {
      made += static_cast<double>(counts.all);
      working_steps += times * static_cast<double>(counts.working);
    }
    // A warp that waits at a barrier hides nobody's latency.
    const auto waited = static_cast<double>(activity.lane_steps_waited);
    const double search_cycles = cycles_with_warps(all, warps * made / (made + waited));
    cycles += search_cycles;
    squared_cycles += search_cycles * search_cycles;
    steps += times * made;
    steps_waited += times * waited;
    resident_warps = warps;
    block_warps = static_cast<int>(activity.latest_block_threads / kWarpLanes);
  }
};

std::unique_ptr<nqueens::colour::Units> units_of(const nqueens::Board& board) {
  return nqueens::colour::make_units(board, nqueens::colour::latest_numbering(board));
}

class BoardModel {
 public:
  BoardModel(int board_size, const ColourOptions& options)
      : units_(units_of(nqueens::checked(nqueens::Board::square(board_size)))),
        sample_(sample_colour(*units_, options.units, options.searches)) {}

  /// Unless `forced_warps` is 0, that many warps are resident, whether or not they fit.
  void model(const ColourKernels& kernel, int forced_warps) {
    emulator::Profile limits = kernel.card.limits_with(kernel.registers);
    if (forced_warps != 0) {
      limits.threads_per_multiprocessor = forced_warps * static_cast<int>(kWarpLanes);
    }
    const std::vector<emulator::Activity>& activities = emulate(limits);
    ColourTotals totals;
    for (std::size_t i = 0; i < activities.size(); ++i) {
      const DrawnSearch& drawn = sample_.searches[i];
      totals.add(cost_of_search(kernel.costs.at(drawn.action), activities[i]), activities[i],
                 forced_warps != 0 ? forced_warps : activities[i].resident_warps,
                 sample_.size / (static_cast<double>(activities.size()) * drawn.size));
    }
    report(kernel.card, totals);
  }

 private:
  /// Cards with the same limits get the same launches, so they share one emulation.
  const std::vector<emulator::Activity>& emulate(const emulator::Profile& limits) {
    auto& activities =
        emulated_[{limits.threads_per_multiprocessor, limits.blocks_per_multiprocessor,
                   limits.shared_per_multiprocessor}];
    for (std::size_t i = activities.size(); i < sample_.searches.size(); ++i) {
      activities.push_back(emulate_search(limits, units_->board(), sample_.searches[i]));
    }
    return activities;
  }

  void report(const Card& card, const ColourTotals& totals) const {
    const double cycles = totals.cycles;
    const double spread = (totals.squared_cycles / (cycles * cycles)) -
                          (1 / static_cast<double>(sample_.searches.size()));
    const double error =
        std::hypot(sample_.size_error / sample_.size, std::sqrt(std::max(0.0, spread)));
    const double seconds = card.seconds(cycles);

    fmt::print("\nN={} on {}: modelled, not measured on a GPU\n\n", units_->board().size,
               card.name);
    print_cost_heading("Percent of cycles");
    Cost all;
    for (const auto& [name, cost] : totals.parts) {
      print_cost(name.c_str(), cost * (100 / cycles));
      all = all + cost;
    }
    print_cost("in all", all * (100 / cycles));
    fmt::print("\nModelled cycles         {:.3g} +- {:.0f}%\n", cycles, 100 * error);
    fmt::print("Over the busiest unit   {:.2f} times\n", cycles / all.busiest());
    fmt::print("For a unit of tree size {:.3f}\n", cycles / sample_.size);
    fmt::print("Instructions a cycle    {:.2f}\n", kSchedulers * all.issue / cycles);
    fmt::print("Modelled time           {} ({:.3g} s; uncalibrated, {:.3g} s)\n",
               nqueens::format_duration(seconds), seconds, card.seconds_at_boost_clock(cycles));
    fmt::print("Lanes at work           {:.1f}%\n", 100 * totals.working_steps / totals.steps);
    fmt::print("Warps a multiprocessor  {}, in blocks of {}\n", totals.resident_warps,
               totals.block_warps);
    fmt::print("Waiting at barriers     {:.1f}%\n",
               100 * totals.steps_waited / (totals.steps + totals.steps_waited));
    fmt::print("Host, listing prefixes  {:.0f}% of one core over that time\n",
               100 * sample_.host_seconds / seconds);
    print_modelled(card, "count-colour", units_->board().size, seconds);
  }

  std::unique_ptr<nqueens::colour::Units> units_;
  ColourSample sample_;
  std::map<std::tuple<int, int, int>, std::vector<emulator::Activity>> emulated_;
};

ColourKernels read_colour_kernels(const Target& target) {
  using nqueens::colour::LeafAction;
  ColourKernels kernels{target.card};
  for (const auto& [action, name] : {std::pair{LeafAction::fill, "colour_fill_kernel"},
                                     {LeafAction::read, "colour_read_kernel"}}) {
    const int registers = read_registers(target.listing, name);
    kernels.registers = std::max(kernels.registers, registers);
    kernels.costs[action] = read_colour_costs(read_kernel(target.listing, name));
    fmt::print("\n{} for {}: sm_{}, {} registers\n\n", name, target.card.name,
               target.card.limits.architecture, registers);
    print_cost_heading("Cycles a step");
    for (const auto& [step, cost] : kernels.costs[action].steps)
      print_cost(name_of_step(step).c_str(), cost);
  }
  return kernels;
}

void model_colour(const std::vector<Target>& targets, const ColourOptions& options) {
  std::vector<ColourKernels> kernels(targets.size());
  std::ranges::transform(targets, kernels.begin(), read_colour_kernels);
  for (const int size : options.sizes) {
    BoardModel board(size, options);
    for (const ColourKernels& kernel : kernels) {
      for (const int warps : options.warps) board.model(kernel, warps);
    }
  }
}

}  // namespace
}  // namespace gpu_model

int main(int argc, char** argv) {
  gpu_model::ColourOptions options;
  const gpu_model::CommandLine command_line{
      .name = "colour-model",
      .description = "Models the colour kernels' cost from their machine code.",
      .numbers = {
          {"N", &options.sizes, "The boards", 14, 32},
          {"--warps", &options.warps, "Warps on a multiprocessor, or 0 for those that fit", 0, 64},
          {"--units", &options.units, "Units to measure on the CPU", 20, 1'000'000},
          {"--searches", &options.searches, "Searches to emulate", 2, 100'000}}};
  return gpu_model::run_model(argc, argv, command_line, [&](const auto& targets) {
    gpu_model::model_colour(targets, options);
  });
}
