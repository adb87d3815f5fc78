// Builds the figures for a sweep or for a run's log. The input must not be empty.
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
