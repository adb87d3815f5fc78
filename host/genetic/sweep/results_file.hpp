// ga_experiment_results.csv: rows are added as runs finish, and found again after a stop.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "host/genetic/sweep/run_record.hpp"
#include "host/support/output_file.hpp"
#include "nqueens/sweep.hpp"

namespace nqueens::sweeping {

class ResultsFile {
 public:
  /// Opens the folder's file or begins one. Throws `InputError`, and leaves the file alone, if it
  /// is damaged, is in use, or has runs that differ from `example` in more than their cell.
  ResultsFile(const SweepOptions& options, const RunSettings& example);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  [[nodiscard]] std::size_t size() const { return records_.size(); }

  /// Null if the run is not there.
  [[nodiscard]] const RunRecord* find(const RunSettings& run) const;

  void add(const RunRecord& record);

  /// Rewrites the rows by cell and replicate, so that the file does not depend on how it was run.
  void sort();

 private:
  class FolderLock {
   public:
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

   private:
    int descriptor_;
  };

  using Key = std::pair<std::string, std::uint64_t>;

  static Key key_of(const RunSettings& run) { return {cell_name(run.operators), run.replicate}; }
  void load(const SweepOptions& options, const RunSettings& example);

  std::filesystem::path path_;
  FolderLock lock_;
  std::map<Key, RunRecord> records_;
  std::optional<OutputFile> file_;
};

}  // namespace nqueens::sweeping
