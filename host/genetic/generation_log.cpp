#include "host/genetic/generation_log.hpp"

#include <fmt/format.h>

#include <algorithm>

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

void rewind_log(const std::filesystem::path& path, std::uint64_t generation) {
  std::string kept(kLogHeader);
  if (!is_stream(path) && std::filesystem::exists(path)) {
    const std::string text = normalise_text(read_file(path, ~std::size_t{0}), path.string());
    for (const Generation& row : read_log(CsvTable(text, path.string(), kLogKeyColumn))) {
      if (row.number < generation) kept += log_row(row);
    }
  }
  write_file(path, kept);
}

}  // namespace nqueens
