// Saves a bench's result to a folder, and reads one back.
#include "host/support/files.hpp"
#include "host/diagnose/bench/reports.hpp"
#include "host/io/plot/gnuplot.hpp"
#include "host/support/text_normaliser.hpp"
#include "nqueens/bench.hpp"

namespace nqueens {

void save_bench(const BenchResult& result, const std::filesystem::path& directory,
                const Control& control) {
  make_directory(directory);
  write_file(directory / "bench.json", benchmarking::json(result));
  write_file(directory / "bench.csv", benchmarking::csv(result));
  write_file(directory / "bench.txt", benchmarking::table(result));
  static_cast<void>(plotting::draw(benchmarking::figures(result), directory / "plots", control));
}

BenchResult read_bench(const std::filesystem::path& path) {
  constexpr std::size_t kMaxBytes = std::size_t{16} << 20;
  const std::string name = path.string();
  return benchmarking::parse_json(normalise_text(read_file(path, kMaxBytes), name), name);
}

}  // namespace nqueens
