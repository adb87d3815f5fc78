// The pictures that we draw. There must be at least one run or generation.
#pragma once

#include <span>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"
#include "host/io/plot/figure.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::plotting {

[[nodiscard]] std::vector<Figure> sweep_figures(std::span<const sweeping::RunRecord> runs);

[[nodiscard]] Figure log_figure(std::span<const Generation> generations);

}  // namespace nqueens::plotting
