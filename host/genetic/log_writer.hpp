// Writes a run's log as the run goes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "host/support/file_lock.hpp"
#include "host/support/output_file.hpp"
#include "nqueens/evolve.hpp"

namespace nqueens {

class LogWriter {
 public:
  /// Throws `InputError` if another run is writing the file.
  LogWriter(std::filesystem::path path, std::filesystem::path checkpoint, Control control);

  /// The file is opened at the first generation, so that a run refused for bad input does not
  /// truncate it. A later write error does not end the run: it is kept for `failure`.
  void add(const Generation& generation);

  [[nodiscard]] const std::string& failure() const { return failure_; }

 private:
  std::filesystem::path path_;
  std::filesystem::path checkpoint_;
  Control control_;
  std::optional<NameLock> lock_;
  std::optional<OutputFile> file_;
  std::string failure_;
};

/// Why a finished run's log or checkpoint is not whole. Empty if all is well.
[[nodiscard]] std::string unsaved_output(const EvolveOptions& options,
                                         const std::optional<LogWriter>& log,
                                         const EvolveResult& result);

}  // namespace nqueens
