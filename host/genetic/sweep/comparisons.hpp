// Tests each pair of a sweep's cells, and writes ga_comparisons.csv.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "host/genetic/sweep/statistics.hpp"
#include "host/support/file_kind.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::sweeping {

inline constexpr std::string_view kComparisonsName = "ga_comparisons.csv";
inline constexpr FileKind kComparisonsFile{
    "a sweep's comparisons",
    [](std::string_view start) { return starts_with_columns(start, "n,first,second,p_value"); }};

/// Compares each pair of `ranked` that has one N. If there are too many it gives a note instead.
/// Throws `Stopped`.
[[nodiscard]] std::vector<CellComparison> compare_cells(std::span<const CellRuns> ranked,
                                                        const Control& control);

[[nodiscard]] std::string comparisons_csv(std::span<const CellRuns> ranked,
                                          std::span<const CellComparison> comparisons);

}  // namespace nqueens::sweeping
