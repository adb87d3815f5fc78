// Saves a bench's result to a folder, and reads one back.
#include "host/diagnose/bench/files.hpp"

#include "host/diagnose/bench/reports.hpp"
#include "host/io/plot/gnuplot.hpp"
#include "host/support/file_kind.hpp"
#include "host/support/files.hpp"
#include "host/support/strings.hpp"
#include "host/support/text_normaliser.hpp"
#include "nqueens/bench.hpp"

namespace nqueens {
namespace benchmarking {
namespace {

constexpr FileKind kJsonFile{"a bench's JSON", [](std::string_view start) {
                               return start.starts_with('{') &&
                                      fold_name(start).starts_with(fold_name(kFormatKey));
                             }};
constexpr FileKind kCsvFile{"a bench's CSV", [](std::string_view start) {
                              return starts_with_columns(start, "work,size,place,seconds");
                            }};
/// The table begins with its `heading`: a line for the build, and then one for the CPU.
constexpr FileKind kTableFile{"a bench's table", [](std::string_view start) {
                                return start.starts_with("nqueens ") &&
                                       start.substr(start.find('\n') + 1).starts_with("CPU: ");
                              }};

}  // namespace

bool is_bench(const std::filesystem::path& path) {
  std::error_code unknown;
  if (std::filesystem::is_directory(path, unknown))
    return std::filesystem::exists(path / "bench.json", unknown);
  return fold_name(path.extension().string()) == fold_name(".json");
}

void prepare_folder(const std::filesystem::path& directory) {
  require_replaceable({{directory / "bench.json", kJsonFile},
                       {directory / "bench.csv", kCsvFile},
                       {directory / "bench.txt", kTableFile}});
  plotting::require_replaceable_figures(kFigureNames, directory / "plots");
  make_directory(directory);
}

}  // namespace benchmarking

void save_bench(const BenchResult& result, const std::filesystem::path& directory,
                const Control& control) {
  benchmarking::prepare_folder(directory);
  write_file(directory / "bench.json", benchmarking::json(result));
  write_file(directory / "bench.csv", benchmarking::csv(result));
  write_file(directory / "bench.txt", benchmarking::table(result));
  // An earlier bench's figures would pass for this one's.
  plotting::remove_figures(benchmarking::kFigureNames, directory / "plots");
  static_cast<void>(plot(result, directory, control));
}

PlotResult plot(const BenchResult& result, const std::filesystem::path& directory,
                const Control& control) {
  return plotting::draw(benchmarking::figures(result), directory / "plots", control);
}

BenchResult read_bench(const std::filesystem::path& path) {
  constexpr std::size_t kMaxBytes = std::size_t{16} << 20;
  std::error_code unknown;
  const std::string name =
      std::filesystem::is_directory(path, unknown) ? path / "bench.json" : path;
  return benchmarking::parse_json(normalise_text(read_file(name, kMaxBytes), name), name);
}

}  // namespace nqueens
