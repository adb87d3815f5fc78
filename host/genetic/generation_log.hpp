// A run's log: a CSV row for each generation.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "host/io/csv_reader.hpp"
#include "host/support/file_kind.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens {

/// The column by which a CSV file is recognised as a log.
inline constexpr std::string_view kLogKeyColumn = "diversity";
inline constexpr std::string_view kLogHeader =
    "generation,best_fitness,mean_fitness,worst_fitness,diversity,best_conflicts,worst_conflicts,"
    "entropy,distinct_boards\n";

inline constexpr FileKind kLogFile{
    "a run's log", [](std::string_view start) {
      return starts_with_columns(start,
                                 "generation,best_fitness,mean_fitness,worst_fitness,diversity");
    }};

[[nodiscard]] std::string log_row(const Generation& generation);

/// In order of generation. In a row of version 1, `distinct_boards` is 0 and `entropy` is unknown.
[[nodiscard]] std::vector<Generation> read_log(CsvReader& csv);

/// Leaves the file with a header and its rows up to `saved`, for a resumed run to add to. A log
/// without that row, or with another mean fitness in it, is backed up and begun again.
void rewind_log(const std::filesystem::path& path, std::uint64_t saved, double mean_fitness,
                const Control& control);

}  // namespace nqueens
