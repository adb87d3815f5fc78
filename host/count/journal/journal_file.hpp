// A journal that one count has to itself, and appends to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>

#include "host/count/journal/reader.hpp"
#include "host/support/stopwatch.hpp"

namespace nqueens::journal {

/// A write that fails throws `MachineError`, and leaves the file as valid as it was.
class JournalFile {
 public:
  /// Makes the file if there is none. Throws `InputError` if another process has it.
  explicit JournalFile(std::filesystem::path path);
  JournalFile(const JournalFile&) = delete;
  JournalFile& operator=(const JournalFile&) = delete;
  /// Saves what it can.
  ~JournalFile();

  /// Reads it, and changes nothing. Throws `InputError` unless it is empty or is of this count.
  [[nodiscard]] Contents open(const Board& board, const CountOptions& options);

  /// Drops a torn last line, and writes the header if there is none.
  void begin(const Run& run, std::uint64_t units, Shard shard);

  // These two only queue their lines, so they are quick, and any thread may call them.
  void add(const Record& record);
  void withdraw(std::span<const UnitRange> stretches);

  /// Writes the queued lines, so that they outlive the process; and every few seconds makes them
  /// outlive a power cut.
  void flush();
  void close();

 private:
  void write_queued();
  void sync();
  [[noreturn]] void fail(int cause) const;

  std::filesystem::path path_;
  int descriptor_ = -1;
  int why_read_only_ = 0;
  std::uint64_t bytes_ = 0;
  bool lacks_line_end_ = false;
  bool is_writing_ = false;  ///< From `begin` until a write fails.
  EntryCodec codec_{Run{}};
  Stopwatch since_sync_;
  std::mutex mutex_;
  std::string queued_;
};

}  // namespace nqueens::journal
