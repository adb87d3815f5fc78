// Builds the figures for a sweep or for a run's log. The input must not be empty.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"
#include "host/io/plot/figure.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens::plotting {

/// The names of `sweep_figures`, so that their files can be checked before the sweep runs.
inline constexpr std::array<std::string_view, 4> kSweepFigureNames{
    "speed_by_mutation_mode", "elitism_effect", "distribution_by_mode", "multi_cut_performance"};

[[nodiscard]] std::vector<Figure> sweep_figures(std::span<const sweeping::RunRecord> runs);

[[nodiscard]] Figure log_figure(std::span<const Generation> generations);

}  // namespace nqueens::plotting
