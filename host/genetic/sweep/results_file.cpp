#include "host/genetic/sweep/results_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>

#include "host/genetic/sweep/grid.hpp"
#include "host/support/file_kind.hpp"
#include "host/support/file_lock.hpp"
#include "host/support/files.hpp"
#include "host/support/stop.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::sweeping {
namespace {

Descriptor lock_folder(const std::filesystem::path& folder) {
  make_directory(folder);
  Descriptor locked(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!try_to_lock(locked)) {
    throw InputError(
        fmt::format("another sweep is writing to '{}'; choose another folder", folder.string()));
  }
  return locked;
}

/// Compares a file with the lines that a sweep would have written, as they are given.
class EditFinder {
 public:
  explicit EditFinder(const std::filesystem::path& path) : file_(path) {}

  void expect(std::string_view line) {
    if (is_edited_) return;
    is_edited_ = !read_at_least(line.size()).starts_with(line);
    if (!is_edited_) matched_ += line.size();
  }

  /// Whether the file differs, in more than a last line that was cut short.
  [[nodiscard]] bool is_edited() {
    return is_edited_ || read_at_least(kMaxCsvRowBytes).find('\n') != std::string_view::npos;
  }

  /// The bytes after those that have matched. There are fewer only at the end of the file.
  [[nodiscard]] std::string_view read_at_least(std::size_t size) {
    if (bytes_.size() - matched_ < size) bytes_.erase(0, std::exchange(matched_, 0));
    while (bytes_.size() < size && file_.append_to(bytes_, std::size_t{1} << 16) > 0) {
    }
    return std::string_view(bytes_).substr(matched_);
  }

 private:
  InputFile file_;
  std::string bytes_;
  std::size_t matched_ = 0;
  bool is_edited_ = false;
};

}  // namespace

ResultsFile::ResultsFile(int n, const SweepOptions& options, std::stop_token stop)
    : path_(path_in(options.directory)),
      stop_(std::move(stop)),
      lock_(lock_folder(options.directory)),
      columns_{.has_progress = options.log} {
  require_not_redirected_to(path_);
  if (std::filesystem::exists(path_)) load(n, options);
  sort();
}

void ResultsFile::load(int n, const SweepOptions& options) {
  const std::string name = path_.string();
  EditFinder edits(path_);
  // A file that holds no more than a header has nothing to load.
  for (const int version : {2, ResultsColumns().version}) {
    const std::string header = results_header({version, true});
    if (header.starts_with(edits.read_at_least(header.size() + 1))) return;
  }
  CsvReader csv(path_, {kResultsKeyColumn}, stop_);
  if (!csv.has("max_generations")) {
    throw InputError(fmt::format(
        "'{}' is not from a sweep that can be continued; move it, or choose another folder", name));
  }
  const ResultsColumns stored = columns_of(csv);
  columns_.has_progress |= stored.has_progress;
  edits.expect(results_header(stored));
  while (const std::optional<RunRecord> record = next_result(csv)) {
    const RunSettings& run = record->settings;
    const bool same_scale = has_scale_of(n, options, run);
    if (same_scale && run.seed == seed_of(options.seed, run)) {
      // A run that was repeated for its progress is in the file twice until it is sorted.
      const auto [kept, is_new] = cells_[cell_key(run)].emplace(run.replicate, *record);
      if (!is_new && kept->second.progress.empty()) kept->second.progress = record->progress;
      if (!csv.may_be_torn()) edits.expect(results_row(*record, stored));
    } else if (!csv.may_be_torn()) {  // A row cut short by a kill is run again.
      throw InputError(
          fmt::format("'{}' holds a sweep with {}; give the same settings to continue it, or "
                      "choose another folder",
                      name,
                      same_scale ? "another seed, or seeds that a spreadsheet has rounded"
                                 : describe_scale(run)));
    }
  }
  // Back up an edited file, because rewriting it loses additions such as a column or a title.
  if (edits.is_edited()) {
    options.control.note(fmt::format("'{}' had been edited; a copy of it is in '{}'", name,
                                     back_up(path_).string()));
  }
}

std::size_t ResultsFile::size() const {
  std::size_t runs = 0;
  for (const auto& [key, replicates] : cells_) runs += replicates.size();
  return runs;
}

const RunRecord* ResultsFile::find(const RunSettings& run) const {
  const auto cell = cells_.find(cell_key(run));
  if (cell == cells_.end()) return nullptr;
  const auto found = cell->second.find(run.replicate);
  return found == cell->second.end() ? nullptr : &found->second;
}

void ResultsFile::add(RunRecord record) {
  (file_ ? *file_ : file_.emplace(path_, OutputFile::Mode::append))
      .write(results_row(record, columns_));
  const RunSettings run = record.settings;
  cells_[cell_key(run)].insert_or_assign(run.replicate, std::move(record));
}

void ResultsFile::sort() {
  file_.reset();
  write_file_with(path_, [this](OutputFile& file) {
    BufferedOutput output(file);
    output.write(results_header(columns_));
    StopPoll poll(stop_);
    for (const auto& [key, replicates] : cells_) {
      for (const auto& [replicate, record] : replicates) {
        poll.tick();
        output.write(results_row(record, columns_));
      }
    }
    output.flush();
  });
}

}  // namespace nqueens::sweeping
