// A sweep's ga_experiment_results.csv. A row is appended as each run finishes, and the rows are
// read back to resume a stopped sweep.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"
#include "host/support/output_file.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::sweeping {

class ResultsFile {
 public:
  /// Opens or creates the folder's file. Throws `InputError`, and leaves the file alone, if it is
  /// damaged, is in use, or has runs with another sweep seed or with a scale that the grid lacks.
  /// If the file is large, this and `sort` may throw `Stopped`, and leave it as it was.
  ResultsFile(int n, const SweepOptions& options, std::stop_token stop = {});

  [[nodiscard]] static std::filesystem::path path_in(const std::filesystem::path& folder) {
    return folder / "ga_experiment_results.csv";
  }

  [[nodiscard]] std::size_t size() const { return records_.size(); }

  /// Null if the run is not there.
  [[nodiscard]] const RunRecord* find(const RunSettings& run) const;

  /// Replaces any earlier record of the run.
  void add(const RunRecord& record);

  /// Rewrites the file sorted by cell and replicate, so that it does not depend on the order in
  /// which runs finished.
  void sort();

 private:
  /// Stops two sweeps from using one folder at the same time.
  class FolderLock {
   public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

   private:
    int descriptor_;
  };

  using Key = std::pair<CellKey, std::uint64_t>;

  static Key key_of(const RunSettings& run) { return {cell_key(run), run.replicate}; }
  void load(int n, const SweepOptions& options);

  std::filesystem::path path_;
  std::stop_token stop_;
  FolderLock lock_;
  ResultsColumns columns_;
  std::map<Key, RunRecord> records_;
  std::optional<OutputFile> file_;
};

}  // namespace nqueens::sweeping
