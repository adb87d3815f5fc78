#include "host/count/journal/journal_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "host/count/journal/coverage.hpp"
#include "nqueens/errors.hpp"

namespace nqueens::journal {
namespace {

constexpr double kSyncSeconds = 5;

/// A new file survives a power cut only once its folder has been synced too.
void sync_folder_of(const std::filesystem::path& path) {
  const int folder =
      open(std::filesystem::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  fsync(folder);  // Not every file system can, so a failure is ignored.
  close(folder);
}

}  // namespace

JournalFile::JournalFile(std::filesystem::path path) : path_(std::move(path)) {
  const bool exists = std::filesystem::exists(path_);
  if (path_.empty() || path_ == "-" || (exists && !std::filesystem::is_regular_file(path_))) {
    throw InputError(fmt::format("the journal must be an ordinary file, not '{}'", path_.string()));
  }
  descriptor_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    // A finished journal is never written to, so a read-only one may be enough.
    write_open_errno_ = errno;
    descriptor_ = ::open(path_.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail(write_open_errno_);
  }
  // Where a file system has no locks, the count goes on without one.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(descriptor_);
    throw InputError(
        fmt::format("another process is using the journal '{}'; give each its own, and a shard",
                    path_.string()));
  }
}

JournalFile::~JournalFile() {
  try {
    flush_and_sync();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): another error is in flight.
  }
  ::close(descriptor_);
}

ParsedJournal JournalFile::load(const Board& board, const CountOptions& options) {
  ParsedJournal parsed = read(InputFile(descriptor_, path_.string()), board);
  bytes_ = parsed.bytes_to_keep;
  lacks_line_end_ = parsed.lacks_line_end && bytes_ > 0;
  if (!parsed.run) return parsed;

  const RunIdentity& run = *parsed.run;
  const Shard shard = parsed.shard.value_or(options.shard);
  if (run.board != board || (options.engine != Engine::automatic && options.engine != run.engine) ||
      shard != options.shard) {
    throw InputError(fmt::format(
        "'{}' is the journal of another run, {}{}; give the same options, or another file",
        path_.string(), run.describe(),
        shard == Shard{} && options.shard == Shard{}
            ? ""
            : fmt::format(", shard {}", to_string(shard))));
  }
  // If the header is damaged, only the records' units can show that the shard is another one.
  const UnitRange own = units_of_shard(shard, parsed.units);
  if (!parsed.shard && std::ranges::any_of(parsed.records, [&](const Record& record) {
        return record.units.first < own.first || end_of(record.units) > end_of(own);
      })) {
    throw InputError(fmt::format("'{}' is the journal of another shard", path_.string()));
  }
  if (const auto units = find_disagreement(parsed.records)) {
    throw InputError(fmt::format("'{}' has records that disagree, about units {} to {}",
                                 path_.string(), units->first, end_of(*units) - 1));
  }
  for (const std::string& note : parsed.notes) options.control.note(note);
  return parsed;
}

void JournalFile::begin(const RunIdentity& run, std::uint64_t units, Shard shard) {
  if (write_open_errno_ != 0) fail(write_open_errno_);
  if (ftruncate(descriptor_, static_cast<off_t>(bytes_)) != 0) fail(errno);
  codec_ = EntryCodec(run);
  is_writing_ = true;
  if (lacks_line_end_) queued_ += '\n';
  if (bytes_ > 0) return;
  queued_ = header_line({run, units, shard}) + '\n';
  flush_and_sync();
  sync_folder_of(path_);
}

void JournalFile::add(const Record& record) {
  const std::string line = codec_.line({record});
  const std::scoped_lock lock(mutex_);
  (queued_ += line) += '\n';
}

void JournalFile::withdraw(std::span<const UnitRange> ranges) {
  std::string lines = "# two devices disagreed, so these are withdrawn\n";
  for (const UnitRange& units : ranges) {
    (lines += codec_.line({.record = {units}, .withdraws = true})) += '\n';
  }
  const std::scoped_lock lock(mutex_);
  // Write them twice. Otherwise damage to one line could bring a wrong count back.
  (queued_ += lines) += lines;
}

void JournalFile::flush() {
  write_queued();
  if (since_sync_.seconds() >= kSyncSeconds) sync();
}

void JournalFile::flush_and_sync() {
  if (!is_writing_) return;
  write_queued();
  sync();
}

void JournalFile::write_queued() {
  std::string text;
  {
    const std::scoped_lock lock(mutex_);
    text.swap(queued_);
  }
  for (std::string_view rest = text; !rest.empty();) {
    const ssize_t written = write(descriptor_, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) {
      const int cause = errno;
      const std::size_t whole_lines = text.substr(0, text.size() - rest.size()).rfind('\n') + 1;
      bytes_ += whole_lines;
      // Cut off the partly written line. If that fails too, the next reader drops the line.
      [[maybe_unused]] const int status = ftruncate(descriptor_, static_cast<off_t>(bytes_));
      is_writing_ = false;
      fail(cause);
    }
    if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
  }
  bytes_ += text.size();
}

void JournalFile::sync() {
  since_sync_ = {};
  if (fsync(descriptor_) != 0) fail(errno);
}

void JournalFile::fail(int cause) const {
  throw MachineError(fmt::format("cannot write the journal '{}': {}", path_.string(),
                                 std::generic_category().message(cause)));
}

}  // namespace nqueens::journal
