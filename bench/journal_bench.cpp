// Measures what a journal costs to write and to open, what provenance adds to it, and how often the
// count that `status` projects is right.
#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <string>
#include <vector>

#include "bench/large_journal.hpp"
#include "bench/medians.hpp"
#include "host/count/journal/journal_file.hpp"
#include "host/count/journal/recorder.hpp"
#include "host/support/files.hpp"
#include "nqueens/nqueens.hpp"

namespace bench {
namespace {

namespace journal = nqueens::journal;
using std::filesystem::path;

const nqueens::Resources kTwoThreads{nqueens::Backend::cpu, 2};

void time_large_journals(const path& folder) {
  for (const std::uint64_t millions : {1, 8}) {
    const path file = folder / fmt::format("large-{}", millions);
    const nqueens::Stopwatch watch;
    write_large_journal(file, millions * 1'000'000);
    fmt::print("{} million records: {} MB, written at {:.2f} microseconds each\n", millions,
               std::filesystem::file_size(file) / 1'000'000,
               watch.seconds() / static_cast<double>(millions));
    add_job(fmt::format("status_{}M", millions),
            [file] { static_cast<void>(nqueens::status({file})); });
    add_job(fmt::format("resume_{}M", millions),
            [file] { static_cast<void>(nqueens::count(28, {.journal = file})); });
  }
  const Medians medians = run_jobs();
  print_ratio(medians, "status, 8 million records over 1", "status_8M", "status_1M");
  print_ratio(medians, "resume, 8 million records over 1", "resume_8M", "resume_1M");
}

/// The bytes that the journal's records would take in version 1, which has no provenance.
double bytes_in_version_1(const path& file) {
  const journal::Contents contents = journal::read({file}, {});
  const journal::RunIdentity& run = contents.run.value();
  const journal::EntryCodec codec(run);
  std::size_t bytes = journal::header_line({run, contents.units, {}}).size() + 1;
  for (const nqueens::Record& record : contents.records)
    bytes += codec.line(journal::DoneEntry{record}).size() + 1;
  return static_cast<double>(bytes);
}

/// Units are in a fixed order, so repeating a run would repeat its sample. Each trial is therefore
/// a different tenth of the units: the next two of twenty shards.
void try_projections(const path& folder) {
  constexpr int kSize = 20;
  constexpr int kTrials = 20;
  const path whole = folder / "whole";
  const nqueens::CountResult truth =
      nqueens::count(kSize, {.resources = kTwoThreads, .journal = whole});
  const auto bytes = static_cast<double>(std::filesystem::file_size(whole));
  const auto forecast =
      nqueens::estimate(kSize, {.time_limit_seconds = 1, .resources = kTwoThreads, .workers = 1})
          .forecast;
  fmt::print(
      "N={} in {:.1f} s: its journal is {:.0f} bytes, {:.2f} times version 1's and {:.2f} times "
      "the forecast\n",
      kSize, truth.seconds, bytes, bytes / bytes_in_version_1(whole),
      bytes / forecast.value().journal_bytes);

  std::vector<path> shards;
  for (int index = 1; index <= kTrials; ++index) {
    shards.push_back(folder / fmt::format("shard-{}", index));
    static_cast<void>(nqueens::count(kSize, {.engine = truth.engine,
                                             .resources = kTwoThreads,
                                             .journal = shards.back(),
                                             .shard = {index, kTrials}}));
  }
  int inside = 0;
  double widths = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const auto [value, low, high] =
        nqueens::status({shards[trial], shards[(trial + 1) % kTrials]}).count.value();
    const auto total = static_cast<double>(truth.total);
    inside += low <= total && total <= high ? 1 : 0;
    widths += (high - low) / total;
  }
  fmt::print(
      "From a tenth, the truth is inside the interval in {} of {}; the mean interval is "
      "+-{:.1f}%\n",
      inside, kTrials, 50 * widths / kTrials);
}

void run(const std::vector<std::string>& /*arguments*/) {
  const path folder = std::filesystem::temp_directory_path() / fmt::format("nqueens-{}", getpid());
  nqueens::make_directory(folder);
  try_projections(folder);
  time_large_journals(folder);
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_program(argc, argv, bench::run); }
