#include "host/genetic/sweep/results_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "host/genetic/sweep/grid.hpp"
#include "host/support/file_kind.hpp"
#include "host/support/files.hpp"
#include "host/support/stopped.hpp"
#include "host/support/text_normaliser.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::sweeping {
namespace {

int open_folder(const std::filesystem::path& folder) {
  make_directory(folder);
  return open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

}  // namespace

// If the file system does not support locks, the sweep continues without one.
ResultsFile::FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open_folder(folder)) {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor_);
    throw InputError(
        fmt::format("another sweep is writing to '{}'; choose another folder", folder.string()));
  }
}

ResultsFile::FolderLock::~FolderLock() { close(descriptor_); }

ResultsFile::ResultsFile(int n, const SweepOptions& options, std::stop_token stop)
    : path_(path_in(options.directory)),
      stop_(std::move(stop)),
      lock_(options.directory),
      columns_(options.log ? ResultsColumns::with_progress : ResultsColumns::version_2) {
  require_not_redirected_to(path_);
  if (std::filesystem::exists(path_)) load(n, options);
  sort();
}

void ResultsFile::load(int n, const SweepOptions& options) {
  const std::string name = path_.string();
  const std::string bytes = read_file(path_, kMaxTableBytes);
  // At most part of the header was written.
  if (results_header(ResultsColumns::with_progress).starts_with(bytes)) return;
  const CsvTable table(normalise_text(bytes, name), name, kResultsKeyColumn, stop_);
  if (!table.has("max_generations")) {
    throw InputError(fmt::format(
        "'{}' is not from a sweep that can be continued; move it, or choose another folder", name));
  }
  const ResultsColumns stored = columns_of(table);
  columns_ = std::max(columns_, stored);
  std::string whole_lines = results_header(stored);
  const std::vector<RunRecord> records = read_results(table);
  StopPoll poll(stop_);
  for (std::size_t row = 0; row < records.size(); ++row) {
    poll.tick();
    const RunRecord& record = records[row];
    const RunSettings& run = record.settings;
    const bool same_scale = has_scale_of(n, options, run);
    if (same_scale && run.seed == seed_of(options.seed, run)) {
      // A run that was repeated for its progress is in the file twice until it is sorted.
      const auto [kept, is_new] = records_.emplace(key_of(run), record);
      if (!is_new && kept->second.progress.empty()) kept->second.progress = record.progress;
      if (!table.rows()[row].may_be_torn()) whole_lines += results_row(record, stored);
    } else if (!table.rows()[row].may_be_torn()) {  // A row cut short by a kill is run again.
      throw InputError(
          fmt::format("'{}' holds a sweep with {}; give the same settings to continue it, or "
                      "choose another folder",
                      name,
                      same_scale ? "another seed, or seeds that a spreadsheet has rounded"
                                 : describe_scale(run)));
    }
  }
  // Back up an edited file, because rewriting it loses additions such as a column or a title.
  if (bytes.substr(0, bytes.rfind('\n') + 1) != whole_lines) {
    const std::filesystem::path backup = write_backup(path_, bytes);
    options.control.note(
        fmt::format("'{}' had been edited; a copy of it is in '{}'", name, backup.string()));
  }
}

const RunRecord* ResultsFile::find(const RunSettings& run) const {
  const auto found = records_.find(key_of(run));
  return found == records_.end() ? nullptr : &found->second;
}

void ResultsFile::add(const RunRecord& record) {
  (file_ ? *file_ : file_.emplace(path_, OutputFile::Mode::append))
      .write(results_row(record, columns_));
  records_.insert_or_assign(key_of(record.settings), record);
}

void ResultsFile::sort() {
  std::string text = results_header(columns_);
  StopPoll poll(stop_);
  for (const auto& [key, record] : records_) {
    poll.tick();
    text += results_row(record, columns_);
  }
  file_.reset();
  write_file(path_, text);
}

}  // namespace nqueens::sweeping
