// Writes a journal. One count locks the file, reads what earlier runs left, and appends its
// records.
#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>

#include "host/count/journal/reader.hpp"
#include "host/support/stopwatch.hpp"

namespace nqueens::journal {

/// A failed write throws `MachineError`, and leaves only whole lines in the file.
class JournalFile {
 public:
  /// Creates the file if there is none. Throws `InputError` if another process has locked it.
  explicit JournalFile(std::filesystem::path path);
  JournalFile(const JournalFile&) = delete;
  JournalFile& operator=(const JournalFile&) = delete;
  /// Writes the queued lines if it can, and never throws.
  ~JournalFile();

  /// Reads the file without changing it. Throws `InputError` unless it is empty or belongs to this
  /// count.
  [[nodiscard]] ParsedJournal load(const Board& board, const CountOptions& options);

  /// Prepares to append: drops an incomplete last line, and writes the header if the file is empty.
  void begin(const RunIdentity& run, std::uint64_t units, Shard shard);

  // `add` and `withdraw` only queue their lines, so they are quick, and any thread may call them.
  void add(const Record& record);
  void withdraw(std::span<const UnitRange> ranges);

  /// Writes the queued lines, so that they survive a kill. Every few seconds it also syncs the
  /// file, so that they survive a power cut.
  void flush();
  void flush_and_sync();

 private:
  void write_queued();
  void sync();
  [[noreturn]] void fail(int cause) const;

  std::filesystem::path path_;
  int descriptor_ = -1;
  int write_open_errno_ = 0;  ///< Not zero if the file could be opened only for reading.
  std::uint64_t bytes_ = 0;   ///< The length of the part of the file that is kept.
  bool lacks_line_end_ = false;
  bool is_writing_ = false;  ///< From `begin` until a write fails.
  EntryCodec codec_{RunIdentity{}};
  Stopwatch since_sync_;
  std::mutex mutex_;  ///< Guards `queued_`.
  std::string queued_;
};

}  // namespace nqueens::journal
