#include "host/genetic/generation_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/io/values.hpp"
#include "host/support/files.hpp"
#include "host/support/text_normaliser.hpp"

namespace nqueens {

std::string log_row(const Generation& generation) {
  return fmt::format("{},{:.9g},{:.9g},{:.9g},{:.9g},{},{}\n", generation.number,
                     fitness_of(generation.best_conflicts), generation.mean_fitness,
                     fitness_of(generation.worst_conflicts), generation.diversity,
                     generation.best_conflicts, generation.worst_conflicts);
}

std::vector<Generation> read_log(const CsvTable& table) {
  std::vector<Generation> generations = table.read_rows([](const CsvTable::Row& row) {
    return Generation{.number = row.count("generation"),
                      .best_conflicts = row.count("best_conflicts"),
                      .worst_conflicts = row.count("worst_conflicts"),
                      .mean_fitness = row.get("mean_fitness", parse_share),
                      .diversity = row.get("diversity", parse_share)};
  });
  std::ranges::sort(generations, {}, &Generation::number);
  return generations;
}

void rewind_log(const std::filesystem::path& path, std::uint64_t saved, double mean_fitness,
                const Control& control) {
  std::string kept(kLogHeader);
  if (!is_stream(path) && std::filesystem::exists(path)) {
    const std::string name = path.string();
    const std::string bytes = read_file(path, ~std::size_t{0});
    const std::vector<Generation> rows =
        read_log(CsvTable(normalise_text(bytes, name), name, kLogKeyColumn));
    const auto last = std::ranges::find(rows, saved, &Generation::number);
    constexpr double kRounding = 1e-8;  // A row has nine digits.
    if (last != rows.end() &&
        std::abs(last->mean_fitness - mean_fitness) < kRounding * mean_fitness) {
      for (auto row = rows.begin(); row <= last; ++row) kept += log_row(*row);
    } else if (!rows.empty()) {
      control.note(
          fmt::format("'{}' is not this run's log as far as generation {}, so it starts again; the "
                      "old one is in '{}'",
                      name, saved, write_backup(path, bytes).string()));
    }
  }
  write_file(path, kept);
}

}  // namespace nqueens
