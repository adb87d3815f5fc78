#include "host/genetic/generation_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/io/values.hpp"
#include "host/support/files.hpp"

namespace nqueens {
namespace {

Generation generation_in(const CsvReader& row) {
  const bool is_measured = row.has("distinct_boards") && !row.cell("distinct_boards").empty();
  return {.number = row.count("generation"),
          .best_conflicts = row.count("best_conflicts"),
          .worst_conflicts = row.count("worst_conflicts"),
          .mean_fitness = row.get("mean_fitness", parse_share),
          .diversity = row.get("diversity", parse_share),
          .entropy = is_measured ? row.get("entropy", parse_amount) : 0,
          .distinct_boards = is_measured ? row.count("distinct_boards") : 0};
}

struct LogSurvey {
  bool has_rows = false;
  bool is_in_order = true;
  bool is_of_this_run = false;
};

LogSurvey survey_log(const std::filesystem::path& path, std::uint64_t saved, double mean_fitness) {
  constexpr double kRounding = 1e-8;  // A row has nine digits.
  LogSurvey found;
  if (is_stream(path) || !std::filesystem::exists(path)) return found;
  std::uint64_t previous = 0;
  for (CsvReader csv(path, {kLogKeyColumn}); csv.next_row(); found.has_rows = true) {
    const Generation row = generation_in(csv);
    found.is_in_order &= std::exchange(previous, row.number) <= row.number;
    found.is_of_this_run |=
        row.number == saved && std::abs(row.mean_fitness - mean_fitness) < kRounding * mean_fitness;
  }
  return found;
}

void copy_log(const std::filesystem::path& path, std::uint64_t saved, bool is_in_order,
              BufferedOutput& output) {
  const auto copy = [&](const Generation& row) {
    if (row.number <= saved) output.write(log_row(row));
  };
  CsvReader csv(path, {kLogKeyColumn});
  // Only a log that someone has sorted by another column must be held whole.
  if (!is_in_order) std::ranges::for_each(read_log(csv), copy);
  while (csv.next_row()) copy(generation_in(csv));
}

}  // namespace

std::string log_row(const Generation& generation) {
  return fmt::format("{},{:.9g},{:.9g},{:.9g},{:.9g},{},{},{}\n", generation.number,
                     fitness_of(generation.best_conflicts), generation.mean_fitness,
                     fitness_of(generation.worst_conflicts), generation.diversity,
                     generation.best_conflicts, generation.worst_conflicts,
                     generation.distinct_boards == 0 ? ","
                                                     : fmt::format("{:.9g},{}", generation.entropy,
                                                                   generation.distinct_boards));
}

std::vector<Generation> read_log(CsvReader& csv) {
  std::vector<Generation> generations;
  while (csv.next_row()) generations.push_back(generation_in(csv));
  std::ranges::sort(generations, {}, &Generation::number);
  return generations;
}

void rewind_log(const std::filesystem::path& path, std::uint64_t saved, double mean_fitness,
                const Control& control) {
  const LogSurvey old = survey_log(path, saved, mean_fitness);
  if (old.has_rows && !old.is_of_this_run) {
    control.note(
        fmt::format("'{}' is not this run's log as far as generation {}, so it starts again; the "
                    "old one is in '{}'",
                    path.string(), saved, back_up(path).string()));
  }
  write_file_with(path, [&](OutputFile& file) {
    BufferedOutput output(file);
    output.write(kLogHeader);
    if (old.is_of_this_run) copy_log(path, saved, old.is_in_order, output);
    output.flush();
  });
}

}  // namespace nqueens
